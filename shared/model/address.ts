import { InputError } from "../errors.ts";

const LONGEST_URL = 8000;

/** An address that a user gave, in its standard spelling. */
export function checkedAddress(text: string): string {
  const url = URL.canParse(text) && text.length <= LONGEST_URL ? new URL(text) : undefined;
  if (url?.username || url?.password)
    throw new InputError("The address holds a password, which would be stored and shown. Give it without one.");
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError(
      `"${text.slice(0, 200)}" is not a web address. Give one that starts with https:// or http://.`,
    );
  return url.href;
}
