// The store of a stack, for the command line.

export { openAws, readStackSettings } from "../backends/aws/open.ts";
export { probeKit } from "../backends/aws/probe-kit.ts";
