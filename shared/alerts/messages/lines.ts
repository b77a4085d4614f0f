import type { Line } from "../../model/message.ts";
import { saysSoldOut } from "../../values/stock.ts";
import { type Field, textOf } from "../../values/value.ts";
import { clipped } from "../channels/page-text.ts";
import type { Hit } from "../rules/apply.ts";
import type { Rule } from "../rules/rule.ts";
import { moveOf, movesOf, titleOfChange } from "./moves.ts";

/** Some rows' news, and how many more there are. */
export interface News {
  lines: Line[];
  more: number;
}

export interface Origin {
  watch: string;
  url: string;
  fields: Field[];
  ignore: string[];
  /** The pages that rows link to, by row. */
  ownPages?: Map<string, string>;
  advertOf?: ((difference: Hit["difference"]) => Line["advert"]) | undefined;
}

const MOST_LINES = 50;
const LONGEST_TEXT = 300;
const LONGEST_LINK = 2000;

/** One line a row, however many rules it met. */
export function newsOf(fired: { rule: Rule; hits: Hit[] }[], origin: Origin): News {
  const lines = new Map<string, Line>();
  const differences = new Map<Line, Hit["difference"]>();
  for (const { rule, hits } of fired) {
    for (const { difference, from } of hits) {
      const line = lines.get(difference.rowId) ?? lineOf(difference, origin);
      const field = "field" in rule.trigger ? rule.trigger.field : "";
      if (from) line.moves.push(moveOf(`${field} in all`, from, difference.after?.[field]));
      if (rule.text) line.rules.push(rule.text);
      lines.set(difference.rowId, line);
      if (!differences.has(line)) differences.set(line, difference);
    }
  }
  const news = foremost({ lines: [...lines.values()], more: 0 });
  if (origin.advertOf)
    for (const line of news.lines) line.advert = origin.advertOf(differences.get(line) as Hit["difference"]);
  return news;
}

function lineOf(difference: Hit["difference"], { watch, url, fields, ignore, ownPages }: Origin): Line {
  const row = difference.after ?? difference.before ?? {};
  const links = fields.filter(({ type }) => type === "link").map(({ name }) => textOf(row[name]));
  links.push(ownPages?.get(difference.rowId) ?? "");
  const moves = movesOf(difference, fields)
    .filter(({ field }) => difference.kind !== "changed" || !ignore.includes(field))
    .map((move) => ({ ...move, before: move.before && cut(move.before), after: move.after && cut(move.after) }));
  const title = cut(titleOfChange(difference, fields));
  return { watch, kind: difference.kind, title, url: links.find(isPageLink) ?? url, moves, rules: [] };
}

const isPageLink = (link: string): boolean =>
  link.length <= LONGEST_LINK && /^https?:\/\//.test(link) && !/\.(jpe?g|png|webp|avif|gif|svg)([?#]|$)/i.test(link);

const cut = (text: string): string => clipped(text, LONGEST_TEXT);

/** The most important first, and no more than a message holds. Equals keep their order. */
export function foremost({ lines, more }: News, most = MOST_LINES): News {
  const ranked = lines
    .map((line) => ({ line, weight: weightOf(line) }))
    .sort((a, b) => b.line.rules.length - a.line.rules.length || b.weight - a.weight);
  return {
    lines: ranked.slice(0, most).map(({ line }) => line),
    more: more + Math.max(0, lines.length - most),
  };
}

/** Price cuts by their depth, then restocks, new rows, price rises, removals and the rest. */
function weightOf({ kind, moves }: Line): number {
  if (kind !== "changed") return kind === "added" ? 3 : 1;
  const percents = moves.flatMap(({ percent }) => percent ?? []);
  if (percents.some((percent) => percent < 0)) return 5 - Math.min(...percents);
  if (moves.some(({ field, before, after }) => saysSoldOut(before ?? "", field) && !saysSoldOut(after ?? "", field)))
    return 4;
  return percents.length ? 3 - 1 / (1 + Math.max(...percents)) : 0;
}
