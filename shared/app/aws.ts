// What the command line needs to probe a stack.

export { readStackSettings } from "../backends/aws/open.ts";
export { probeKit } from "../backends/aws/probe-kit.ts";
