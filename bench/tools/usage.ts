import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

// Loaded before the command, which is otherwise run as it is.
process.on("exit", () => {
  if (!isMainThread) return;
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  writeSync(3, JSON.stringify({ cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMb: (maxRSS * 1024) / 1e6 }));
});
