import type { Link } from "./pass.ts";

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

/** The template's address after `url`, or else the first that may follow the list's own address. */
export function templateLink(template: string, listUrl: string, url: string, knownUrl?: string): Link | undefined {
  const numberIn = (address = ""): number | undefined =>
    address
      .match(/\d{1,9}/g)
      ?.map(Number)
      .find((page) => templateAddress(template, listUrl, page) === address);
  const current = numberIn(url);
  const next = current === undefined ? numberIn(knownUrl) : current + 1;
  const address = templateAddress(template, listUrl, next ?? 1);
  return address ? { url: address, by: "template", isTrial: next === undefined } : undefined;
}
