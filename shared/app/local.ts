// The store on this machine.

export { openLocal } from "../backends/local/open.ts";
