import { pageOf } from "../../html/encode.ts";
import { wallOn } from "../../html/regions/walls.ts";
import type { RawPage } from "../../model/reader.ts";
import { type Finding, type ReadContext, type Reading, readingOf, unusable } from "../../model/reading.ts";
import { type Row, textOf } from "../../values/value.ts";
import { findingOn, keptOf, LED_AWAY, NOT_FOUND, selectorLost } from "./judge.ts";
import { memoryOf, sidesOf, steadySides, type TextMemory } from "./memory.ts";
import { notesOnMoves } from "./sections.ts";
import { spelledAsKnown } from "./spelling.ts";
import { type View, viewOf } from "./view.ts";
import type { TextWrapper } from "./wrapper.ts";

type Context = ReadContext<TextWrapper, TextMemory>;

/** A page that keeps this share of its text is no wall, whatever it says. */
const MOSTLY = 0.5;

export const rowsOf = (texts: string[] = []): Row[] => texts.map((text) => ({ text }));

export function readText(raw: RawPage, context: Context): Reading<TextMemory> {
  const { wrapper, known, isVouched } = context;
  const had = known?.rows.map(({ text }) => textOf(text)) ?? [];
  const view = spelledAsKnown(viewOf(raw, wrapper), had);
  const memory = known?.isOfOtherWrapper ? undefined : known?.memory;
  const isSteadied = memory && !isVouched && !view.isPlain;
  const sides = wrapper.select ? undefined : isSteadied ? steadySides(view, had, memory) : sidesOf(view);
  const texts = sides ? view.blocks.filter((_, at) => sides.watched[at]).map(({ text }) => text) : view.texts;
  const finding = isVouched && texts ? undefined : faultOf(raw, view, texts, had, context);
  const isGone = [NOT_FOUND, LED_AWAY].includes(finding?.reason.rule ?? "");
  const rows = finding && finding.kind !== "doubtful" ? [] : rowsOf(texts);
  return readingOf({ rows, ...(isGone && { subject: "not-found" as const }) }, finding, () => ({
    memory: memoryOf(view, texts ?? [], sides),
    method: view.layout,
    ...(memory?.layout === view.layout && notesOnMoves(had, texts ?? [], view.ranks)),
  }));
}

function faultOf(
  raw: RawPage,
  view: View,
  texts: string[] | undefined,
  had: string[],
  context: Context,
): Finding | undefined {
  const {
    wrapper: { select },
    known,
    isBelieved = false,
  } = context;
  const kept = keptOf(had, texts ?? []);
  const wall = kept < MOSTLY && (!view.isPlain || view.blocks.length < 20) ? wallOn(pageOf(raw)) : null;
  if (wall) return { kind: "unusable", reason: wall };
  if (known?.memory) return findingOn({ view, texts, known: had, memory: known.memory, select, isBelieved }, kept);
  if (!texts) return selectorLost(select as string);
  return texts.length ? undefined : unusable("no-text", "The page has no text.");
}
