// What runs without anyone asking: the scheduler, and its parts for a stack's functions.

export { repairWatch } from "../checking/repair.ts";
export { dispatch, unclaimedMs } from "../scheduling/dispatch.ts";
export { shardOfHour, wakeMissed } from "../scheduling/missed-wake-ups.ts";
export { runScheduler } from "../scheduling/scheduler.ts";
export { workMessage } from "../scheduling/worker.ts";
export { beat } from "../store/heartbeat.ts";
