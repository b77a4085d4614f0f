import { rowHistory } from "../../shared/history/history.ts";
import { pickRow } from "../../shared/history/pick.ts";

const START = Date.UTC(2030, 0, 1);
export const minute = (count: number) => START + count * 60_000;

export async function pastOf(t, typed: string, period = {}) {
  const watch = await t.watch();
  return rowHistory(t.world, watch, (await pickRow(t.world, watch, typed)).ref, period);
}

/** Each observation as its minute, its kind and its price. */
export const story = ({ observations }) =>
  observations.map(({ atMs, kind, row }) =>
    [Math.floor((atMs - START) / 60_000), kind, row?.price?.text].join(" ").trim(),
  );
