// What a thread of the pool does.

export { doJob } from "../checking/jobs/jobs.ts";
