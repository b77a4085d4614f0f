// The store of a stack, for the command line.

export { openAws, readStackSettings } from "../backends/aws/open.ts";
