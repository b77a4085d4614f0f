import { READERS } from "../../../shared/readers/readers.ts";
import { diffRows } from "../../../shared/rows/diff.ts";
import { pairRows } from "../../../shared/rows/pair.ts";

export const raw = (body, url = "https://shop.example/help/terms") => ({ bytes: Buffer.from(body), url });

const SIGNS = { added: "+", removed: "-", changed: "~" };

/** The text reader and the diff, without a store. `next` gives the changes, or the rule by which it cannot tell. */
export function textWatch(first, select?) {
  const reader = READERS.text;
  const wrapper = reader.learn([raw(first)], { kind: "text", select });
  const context = { wrapper, key: ["text"], version: { origin: "taught" } };
  const layout = { fields: wrapper.fields, key: wrapper.fields };
  let known = reader.read(raw(first), context);
  return {
    scope: reader.preview(wrapper, [raw(first)]).scope,
    texts: () => known.rows.map(({ text }) => text),
    next(body, url?) {
      const reading = reader.read(raw(body, url), { ...context, known: JSON.parse(JSON.stringify(known)) });
      if (reading.kind !== "rows" && reading.kind !== "doubtful") return reading.reason.rule;
      const before = known.rows.map((row, at) => ({ id: String(at), row }));
      const pairing = pairRows(known.rows, reading.rows, layout, "key");
      known = reading;
      const { differences } = diffRows(before, reading.rows, pairing, layout, false);
      return differences.map(({ kind, before, after }) => `${SIGNS[kind]} ${(after ?? before).text}`);
    },
  };
}
