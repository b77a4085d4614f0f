import { getDomain } from "tldts";
import { sha256 } from "../../hash.ts";
import { hostOf } from "../../model/address.ts";
import type { Advert, Facts } from "../../model/advert.ts";
import type { Watch } from "../../model/watch.ts";
import type { Difference, Tracked } from "../../rows/diff.ts";
import { comparable } from "../../values/compare.ts";
import type { Field, Row } from "../../values/value.ts";
import { movesOf } from "../messages/moves.ts";
import { factsIn, factsOf, isMeasure, type Topics, topicsOf } from "./facts.ts";
import { areLookalikes } from "./same.ts";

/** A page of a watch, with the rows that it has after a check. */
export interface Listing {
  url: string;
  atMs: number;
  fields: Field[];
  rows: Tracked[];
}

const hashOf = (parts: unknown): string => sha256(JSON.stringify(parts), "base64url").slice(0, 16);

/** Makes the function that describes a row's news, for a watch that wants an advert told once. */
export function advertsOf(
  watch: Watch,
  { url, atMs, fields, rows }: Listing,
): ((difference: Difference) => Advert) | undefined {
  const { oncePerAdvert, tags, ignore } = watch.settings;
  if (!oncePerAdvert) return undefined;
  // A field may be ignored because it is noise, or only because its changes are. It can still part two adverts.
  const topics = topicsOf(fields);
  for (const name of ignore) if (topics.get(name) === "other") topics.delete(name);
  const link = fields.find(({ name, type }) => type === "link" && watch.key.join() === name);
  const portal = getDomain(url, { allowPrivateDomains: true }) ?? hostOf(url);
  let listed: [rowId: string, Facts][] | undefined;
  return (difference) => {
    const row = (difference.after ?? difference.before) as Row;
    const facts = factsOf(row, topics);
    listed ??= rows.map((one) => [one.id, factsOf(one.row, topics)]);
    const hasLookalike = listed.some(([id, other]) => id !== difference.rowId && areLookalikes(facts, other));
    const reported = fields.filter(({ name }) => !ignore.includes(name));
    return {
      facts: hasLookalike ? undefined : facts,
      news: difference.kind === "changed" ? hashOf(changeOf(difference, reported, topics)) : difference.kind,
      portal,
      row: hashOf((link && comparable(row[link.name], "link")) || [watch.id, url, difference.rowId]),
      watchId: watch.id,
      tags,
      atMs,
    };
  };
}

/** A move of a measure is the same under any name and spelling. Any other must be the same to the letter. */
function changeOf(difference: Difference, fields: Field[], topics: Topics): string[] {
  const changes = movesOf(difference, fields).map(({ field }) => {
    const topic = topics.get(field) ?? "other";
    const values = [difference.before?.[field], difference.after?.[field]];
    return JSON.stringify(isMeasure(topic) ? values.map((value) => factsIn(value, topic)) : [field, values]);
  });
  return changes.sort();
}
