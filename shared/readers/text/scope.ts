import { counted, quoted } from "../../text.ts";
import { lengthOf } from "./memory.ts";
import type { View } from "./view.ts";
import type { Part } from "./wrapper.ts";

const MOST_QUOTED = 2;

/** The longest are the likeliest to matter. */
function samplesOf(texts: string[]): string {
  const longest = [...new Set(texts)].sort((a, b) => b.length - a.length).slice(0, MOST_QUOTED);
  return longest.map((text) => quoted(text, 50)).join(" and ");
}

export const butNot = (exclude: string | undefined): string => (exclude ? `, but not ${quoted(exclude, 200)}` : "");

/** What a page was read as, and what of it is not watched. */
export function scopeOf(view: View, { select, exclude }: Part): string {
  const { blocks, masked, texts = [], isPlain } = view;
  if (select) {
    const share = Math.min(100, Math.ceil((100 * lengthOf(texts)) / (lengthOf(blocks.map(({ text }) => text)) || 1)));
    return `Read as text: what ${quoted(select)} matches${butNot(exclude)}, which is ${share}% of the page, with nothing masked. The rest is not watched.`;
  }
  const parts = (
    [
      ["frame", "of the site's frame"],
      ["teaser", "of teasers"],
      ["comment", "of readers' comments"],
    ] as const
  ).flatMap(([kind, words]) => {
    const own = blocks.filter(({ apart }) => apart === kind).map(({ text }) => text);
    return own.length ? `  ${counted(own.length, "block")} ${words}, such as ${samplesOf(own)}` : [];
  });
  if (masked.length) parts.push(`  clocks, ages and view counts, such as ${samplesOf(masked)}`);
  const read = isPlain ? "Read as plain text." : "Read as text: the page's main content.";
  return parts.length ? [`${read} Not watched:`, ...parts].join("\n") : `${read} All of it is watched.`;
}
