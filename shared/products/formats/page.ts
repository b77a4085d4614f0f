import { escapedHtml, safeLink } from "../../alerts/channels/page-text.ts";
import type { Report } from "../report/report.ts";
import { type Cell, changesSheet, headlineOf, LEGEND, productsSheet, type Sheet, shopsSheet } from "./sheets.ts";

const STYLE = `
:root{color-scheme:light dark}
body{font:14px/1.45 system-ui,sans-serif;margin:0;padding:24px}
h1{font-size:24px;margin:0}h2{font-size:17px;margin:32px 0 8px}
p,li,small,.muted{color:light-dark(#5f6774,#9ca3af)}p{margin:4px 0}ul{padding-left:20px;margin:0}
table{border-collapse:collapse}
th,td{padding:6px 12px;border-bottom:1px solid #8884;text-align:left;vertical-align:top}
th{position:sticky;top:0;background:Canvas;white-space:nowrap}
.number{text-align:right;font-variant-numeric:tabular-nums;white-space:nowrap}
small{display:block;font-size:11px}
.bad{color:light-dark(#991b1b,#fca5a5);background:light-dark(#fee2e2,#450a0a)}.good{color:light-dark(#166534,#86efac)}
a{color:inherit;text-decoration-color:#8884}
@media(max-width:900px){body{padding:12px}section{overflow-x:auto}}`;

function cellHtml({ text, url, tone, note }: Cell, isNumber: boolean): string {
  const classes = [isNumber && "number", (text || note) && tone].filter(Boolean).join(" ");
  const link = url && safeLink(url);
  const inner = `<bdi>${escapedHtml(text)}</bdi>${note ? `<small>${escapedHtml(note)}</small>` : ""}`;
  return `<td${classes && ` class="${classes}"`}>${link ? `<a href="${escapedHtml(link)}" rel="noreferrer">${inner}</a>` : inner}</td>`;
}

function sectionHtml({ title, header, rows }: Sheet, ifEmpty: string): string {
  const isNumber = header.map((_, at) => rows.some((cells) => cells[at]?.number));
  const head = header.map(
    (name, at) => `<th scope="col"${isNumber[at] ? ' class="number"' : ""}>${escapedHtml(name)}</th>`,
  );
  const body = rows.map((cells) => `<tr>${cells.map((cell, at) => cellHtml(cell, !!isNumber[at])).join("")}</tr>`);
  const table = `<table><thead><tr>${head.join("")}</tr></thead><tbody>\n${body.join("\n")}\n</tbody></table>`;
  return `<section><h2>${title}</h2>${rows.length ? table : `<p>${ifEmpty}</p>`}</section>`;
}

/** It loads nothing and runs nothing. The products that are undercut most come first. */
export function pageOfReport(report: Report, notes: string[]): string {
  const lines = report.lines.toSorted((a, b) => (b.gapPercent ?? -1e9) - (a.gapPercent ?? -1e9));
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>Price report, ${report.at.slice(0, 10)}</title><style>${STYLE}</style></head><body><main>`,
    `<h1>${headlineOf(report)}</h1><p>${report.at.slice(0, 16).replace("T", " ")} UTC. ${LEGEND}</p>`,
    notes.length ? `<ul>${notes.map((note) => `<li>${escapedHtml(note)}</li>`).join("")}</ul>` : "",
    sectionHtml(shopsSheet(report), "No shop has any of the products."),
    sectionHtml(changesSheet(report), "No price has changed."),
    sectionHtml(productsSheet({ ...report, lines }), "The catalogue is empty."),
    "</main></body></html>\n",
  ].join("\n");
}
