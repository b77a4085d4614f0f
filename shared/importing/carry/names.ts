import { foldedName } from "../../text.ts";

/** A name has up to 64 characters. This leaves room for a number that tells two apart. */
const LONGEST_STEM = 57;

/** A title as the name of a watch or a tag. Empty if it has no letter or digit. */
export function nameFrom(title: string): string {
  const joined = foldedName(title)
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{M}\p{N}._]+/gu, "-")
    .replace(/^[^\p{L}\p{N}]+/u, "");
  return [...joined]
    .slice(0, LONGEST_STEM)
    .join("")
    .replace(/[._-]+$/, "");
}

/** The name, or it with the next number that is free. `taken` has the last number that was tried for each. */
export function uniqueIn(taken: Map<string, number>, stem: string, joint = "-"): string {
  let name = stem;
  while (taken.has(name)) {
    const count = (taken.get(stem) as number) + 1;
    taken.set(stem, count);
    name = stem + joint + count;
  }
  taken.set(name, 1);
  return name;
}
