/** Safe as a file name everywhere: no `..`, no hidden files, no separators or drive letters. */
const SEGMENT = /^[\w-][\w.-]*$/;

export const isName = (name: string): boolean => name.split("/").every((segment) => SEGMENT.test(segment));

/** Returns the name. The product makes these names, so a wrong one is a bug and not an `InputError`. */
export function checkedName(name: string): string {
  if (isName(name)) return name;
  throw new Error(`${JSON.stringify(name)} is not a name in the archive.`);
}

/** Without its closing slash, `pages/a` would also take `pages/ab` from S3. */
export function checkedFolder(folder: string): string {
  if (!folder.endsWith("/")) throw new Error(`${JSON.stringify(folder)} is not a folder: it needs a closing slash.`);
  return `${checkedName(folder.slice(0, -1))}/`;
}
