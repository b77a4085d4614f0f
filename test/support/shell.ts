import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

/** Starts a line of bash in a process group of its own, which is signalled as a whole, as by a terminal. */
export function startLine(line: string, cwd: string, env: NodeJS.ProcessEnv) {
  const child = spawn("bash", ["-o", "pipefail", "-c", line], { cwd, env, detached: true, stdio: "pipe" });
  child.stdin.end();
  let [output, isOver] = ["", false];
  const ended = once(child, "close").then(([status]) => {
    isOver = true;
    return status;
  });
  const streams = [child.stdout, child.stderr];
  for (const stream of streams) stream.setEncoding("utf8").on("data", (text) => (output += text));
  const signal = (name) => {
    if (!isOver) process.kill(-child.pid, name);
    return ended;
  };
  onTestFinished(() => signal("SIGKILL"));

  /** Null if the line ends without saying it. */
  const says = (pattern: RegExp) =>
    new Promise<RegExpExecArray | null>((resolve) => {
      const look = () => pattern.test(output) && resolve(pattern.exec(output));
      for (const stream of streams) stream.on("data", look);
      look();
      void ended.then(() => resolve(null));
    });
  return { ended, says, stop: (name = "SIGINT") => signal(name), output: () => output };
}
