// Reads and compares a long text, beside a line diff. Time should follow its length, however much is reworded.
import { diffLines } from "diff";
import { encode } from "../shared/html/encode.ts";
import type { RowsRead } from "../shared/model/reading.ts";
import { READERS } from "../shared/readers/readers.ts";
import { diffRows } from "../shared/rows/diff.ts";
import { layoutOf } from "../shared/rows/key.ts";
import { pairRows } from "../shared/rows/pair.ts";
import { cpuMs, expectCount, type Figures, median, printTable } from "./tools/measure.ts";

const RUNS = 3;

function pageOf(blocks: number, isReworded: (at: number) => boolean): string {
  const clause = (at: number): string =>
    `<p>Clause ${at} says that form ${at * 7} ${isReworded(at) ? "may" : "must"} reach the office within the week.</p>`;
  return `<html><body><main><h1>Rules</h1>${Array.from({ length: blocks }, (_, at) => clause(at)).join("")}</main></body></html>`;
}

function measure(blocks: number, changed: number): Figures {
  const [before, after] = [pageOf(blocks, () => false), pageOf(blocks, (at) => at < changed)];
  const wrapper = READERS.text.learn([{ bytes: Buffer.from(before) }], { kind: "text" });
  const context = { wrapper, key: ["text"], version: { origin: "taught" as const } };
  const first = READERS.text.read({ bytes: Buffer.from(before) }, context) as RowsRead;
  const layout = layoutOf(wrapper.fields, context.key);
  const tracked = first.rows.map((row, at) => ({ id: String(at), row }));
  const check = (): void => {
    const known = { ...first, isOfOtherWrapper: false };
    const { rows } = READERS.text.read({ bytes: Buffer.from(after) }, { ...context, known });
    const { differences } = diffRows(tracked, rows, pairRows(first.rows, rows, layout, "key"), layout, false);
    expectCount("changed blocks", differences.length, changed);
  };
  const { text } = encode(before);
  const timed = (work: () => unknown): number => median(Array.from({ length: RUNS }, () => cpuMs(work)));
  return {
    kB: after.length / 1000,
    wrapwatch: timed(check),
    "line diff": timed(() => diffLines(text, encode(after).text)),
  };
}

const SIZES = [2000, 20_000].flatMap((blocks) => [1, blocks].map((changed) => [blocks, changed] as const));

printTable(
  "Reading and comparing a text, in CPU milliseconds",
  Object.fromEntries(SIZES.map(([blocks, changed]) => [`${changed} of ${blocks} reworded`, measure(blocks, changed)])),
);
