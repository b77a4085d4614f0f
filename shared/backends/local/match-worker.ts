import { parentPort, workerData } from "node:worker_threads";
import { type Item, matchItems } from "../../matching/match.ts";

export type Tables = [left: Item[], right: Item[]];

parentPort?.postMessage(matchItems(...(workerData as Tables)));
