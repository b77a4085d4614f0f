import { z } from "zod";
import { type Field, type Row, textOf } from "../../../shared/app/basics.ts";
import { type MarkedWords, markedWords, movesOf } from "../../../shared/app/history.ts";
import { Note } from "../../../shared/app/use-cases/shapes.ts";

export const Move = z
  .object({
    field: z.string(),
    before: Note,
    after: Note,
    percent: z.number().optional(),
    isExcerpt: z.boolean().optional(),
  })
  .meta({ id: "Move" });

/** What a change did. */
export const ToldMoves = z.object({
  moves: z.array(Move),
  words: z
    .record(z.string(), z.array(z.object({ text: z.string(), is: z.enum(["kept", "removed", "added"]) })))
    .describe("By field, a text that was reworded, word by word."),
});

export type ToldMoves = z.output<typeof ToldMoves>;

/** A shorter value, such as a word on stock, is quicker to read whole. */
const FEW_WORDS = 4;

export function toldMoves(before: Row | null, after: Row | null, fields: Field[]): ToldMoves {
  const moves = movesOf({ before, after }, fields);
  const words = fields.flatMap(({ name, type, prose }): [string, MarkedWords[]][] => {
    const [old, now] = [textOf(before?.[name]), textOf(after?.[name])];
    if (prose && !(old && now)) return [[name, [{ text: old || now, is: old ? "removed" : "added" }]]];
    const isWorded = prose || (type === "text" && [old, now].every((text) => text.split(/\s+/).length >= FEW_WORDS));
    return isWorded && moves.some(({ field }) => field === name) ? [[name, markedWords(old, now)]] : [];
  });
  return { moves, words: Object.fromEntries(words) };
}
