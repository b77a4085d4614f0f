import { closeness } from "../labels.ts";
import * as lists from "./in-page.ts";
import * as steps from "./in-page-steps.ts";
import * as tree from "./in-page-tree.ts";

const HELPERS = [closeness, ...[tree, lists, steps].flatMap((module) => Object.values(module))].join("\n");

/** Some TypeScript loaders wrap functions in a `__name` of their own, and reach imports through an object. */
const inBrowser = (source: string): string =>
  source.replace(/\(0,\s*__vite_ssr_import_\d+__\.(\w+)\)|__vite_ssr_import_\d+__\.(\w+)/g, "$1$2");

/** The text of a call, for the browser to run. */
export function callOf<Args extends unknown[]>(run: (...args: Args) => unknown, ...args: Args): string {
  return `${functionOf(run)}(...${JSON.stringify(args)})`;
}

/** The text of a function, with all that it may call. */
export function functionOf(run: (...args: never) => unknown): string {
  return inBrowser(`((...args) => { const __name = (named) => named; ${HELPERS}\nreturn (${run})(...args); })`);
}
