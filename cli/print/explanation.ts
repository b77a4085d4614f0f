import type { Explanation } from "../../shared/app/explain.ts";
import { table } from "./table.ts";

export function explanationText(page: string, { sources, amounts, rules }: Explanation): string {
  const hasRows = amounts.some(({ row }) => row);
  const layout = { indent: "  ", runsOn: true };
  const lines = amounts.map(({ row = "", text, role, why }) => [...(hasRows ? [row] : []), text, role, why]);
  return [
    page,
    table(
      ["source", "says"],
      sources.map(({ source, says }) => [source, says]),
      layout,
    ),
    lines.length
      ? table([...(hasRows ? ["row"] : []), "amount", "role", "because"], lines, layout)
      : "  It shows no amount.",
    rules.map((rule) => `  ${rule}`).join("\n"),
  ].join("\n\n");
}
