// A wrapper as a file, which is loaded only when one is given.

export { readWrapperFile } from "../watch-file/wrappers.ts";
