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

export const hostOf = (url: string): string => new URL(url).hostname;

/** A template that begins with `?` or `&` sets its parameters in the list's address, and keeps the others. */
export function templateAddress(template: string, listUrl: string, page: number): string | undefined {
  const filled = template.replaceAll("{n}", String(page));
  if (!/^[?&]/.test(filled)) return URL.canParse(filled, listUrl) ? new URL(filled, listUrl).href : undefined;
  const url = new URL(listUrl);
  const nameOf = (pair: string): string => pair.split("=")[0] as string;
  const given = filled.slice(1).split("&");
  const kept = url.search.slice(1).split("&").filter(Boolean);
  const replaced = kept.map((pair) => given.find((one) => nameOf(one) === nameOf(pair)) ?? pair);
  url.search = [...replaced, ...given.filter((pair) => !replaced.includes(pair))].join("&");
  return url.href;
}

/** A host in lower case, without the brackets of an IPv6 literal or the dot of the DNS root. */
export function bareHost(host: string): string {
  return host
    .toLowerCase()
    .replace(/^\[(.+)\]$/, "$1")
    .replace(/(?<=.)\.$/, "");
}
