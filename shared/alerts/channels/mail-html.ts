import type { Message } from "../../model/message.ts";
import { type Card, type CardMove, type CardRow, COLOURS, moreOf } from "./card.ts";
import { escapedHtml } from "./page-text.ts";

// Mail programs drop style sheets, so each element carries its own style.
const GREY = "color:#5f6774";
const FONT = "font:15px/1.5 -apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;color:#111827";
const RULE = "padding:12px 0;border-top:1px solid #e5e7eb";
const PILL = "padding:1px 7px;border-radius:9px;font-size:13px;font-weight:600;white-space:nowrap";
const GREEN = `${PILL};background:#dcfce7;color:#166534`;
const RED = `${PILL};background:#fee2e2;color:#991b1b`;
const LABEL_STYLES = {
  New: `${PILL};background:#dbeafe;color:#1e40af`,
  Gone: `${PILL};background:#e5e7eb;color:#374151`,
};

/** Loads nothing from anywhere. */
export function mailHtmlOf(card: Card, { event, at }: Message): string {
  const frame = `max-width:600px;margin:0 auto;padding:20px 24px;background:#fff;border-top:4px solid ${COLOURS[event]}`;
  return [
    '<!doctype html><html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
    '<meta name="format-detection" content="telephone=no,date=no,address=no,email=no"></head>',
    '<body style="margin:0;padding:16px 8px;background:#f3f4f6">',
    `<div style="${frame};${FONT};word-break:break-word">`,
    element("h1", "margin:0 0 12px;font-size:19px;line-height:1.3", card.subject),
    ...card.text.map((paragraph) => element("p", "margin:0 0 12px", paragraph)),
    ...card.rows.map(rowHtmlOf),
    element("div", RULE, moreOf(card)),
    element(
      "div",
      `${RULE};padding-bottom:0;font-size:12px;${GREY}`,
      `wrapwatch · ${at.slice(0, 16).replace("T", " ")} UTC`,
    ),
    "</div></body></html>",
  ].join("\n");
}

function rowHtmlOf({ label, title, url, moves, note }: CardRow): string {
  const name = element("b", "", title);
  return [
    `<div style="${RULE}">`,
    label ? `${element("span", LABEL_STYLES[label], label)} ` : "",
    url ? `<a href="${escapedHtml(url)}" style="color:#1d4ed8;text-decoration:none">${name}</a>` : name,
    ...moves.map(moveHtmlOf),
    element("div", `font-size:13px;${GREY}`, note),
    "</div>",
  ].join("");
}

function moveHtmlOf({ field, before, value, percent = "" }: CardMove): string {
  const values =
    before === undefined ? escapedHtml(value) : `${element("s", GREY, before)} → ${element("b", "", value)}`;
  const pill = element("span", percent.startsWith("+") ? RED : GREEN, percent);
  return `<div>${element("span", GREY, `${field}:`)} ${values} ${pill}</div>`;
}

/** `dir` keeps right-to-left values from changing places around the arrow. */
function element(tag: string, style: string, text: string): string {
  return text && `<${tag} dir="auto"${style && ` style="${style}"`}>${escapedHtml(text)}</${tag}>`;
}
