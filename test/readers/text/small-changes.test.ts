import { expect, it } from "vitest";
import { textWatch } from "./support.ts";

const TERMS = [
  "You may return any unopened item within thirty days of delivery, and we pay for the postage.",
  "Orders are packed on weekdays and leave our warehouse on the afternoon of the same day.",
  "A gift card is valid for two years from its purchase and cannot be exchanged for cash.",
  "We answer every letter within a week, and most messages on the day that they reach us.",
].map((text) => `<p>${text}</p>`);
const page = (part) =>
  `<!doctype html><html lang="en"><body><main><h1>Terms</h1>${TERMS.join("")}<div>${part}</div></main></body></html>`;
const after = (first, next) => textWatch(page(first)).next(page(next));
const warning = "<p><b>Warning</b>: Undefined variable in <b>/www/terms.php</b> on line <b>12</b></p>";

it.each([
  ["quotes and dashes", `It's "free" - really...`, "It’s “free” – really…"],
  ["the wrong encoding", "It costs £4 in the café.", "It costs Â£4 in the cafÃ©."],
  ["a cloaked address", "Write to a@b.c now.", `Write to <span data-cfemail="016041632f62">[email]</span> now.`],
  ["a form's sum", "<label>What is 3 + 4?</label>", "<label>What is 8 + 1?</label>"],
  ["a countdown", "2 days, 4 hours and 10 minutes to go", "1 day, 22 hours and 5 minutes to go"],
  ["a stamp", "Seite erstellt am 31.12.2026 23:50", "Seite erstellt am 01.01.2027 05:50"],
  ["a request's id", "Request ID: 8f3a9c2e77b14c1d", "Request ID: 11aa9c2e00b14c1d"],
  ["a server's warning", "", warning],
])("reports nothing for %s", (_, first, next) => {
  expect(after(first, next)).toEqual([]);
});

it.each([
  [
    "words struck by style",
    "We open on Sunday.",
    `<span style="text-decoration:line-through">We open on Sunday.</span>`,
  ],
  ["a box named like a control", ...[120, 140].map((p) => `<p class="share-price">The offer is ${p}p a share.</p>`)],
  ["a day after a zone", "Doors open at 18:00 local time, 4 May.", "Doors open at 18:00 local time, 9 May."],
  ["a time after a zone", "Start (local time): 18:00", "Start (local time): 20:30"],
  ["an allowance", "Maximum visitors: 2", "Maximum visitors: 4"],
  ["a refusal that is meant", "Tickets are on sale at the office.", "Sold out. Please try again next year."],
])("reports %s", (_, first, next) => {
  expect(after(first, next)).toEqual([expect.stringMatching(/^~ /)]);
});

it("reports two paragraphs that change places under their headings", () => {
  const [open, shut] = ["This branch is open as usual on every weekday.", "We have had to shut until further notice."];
  const branches = (a, b) => `<h2>Leeds</h2><p>${a}</p><h2>York</h2><p>${b}</p>`;
  expect(after(branches(open, shut), branches(shut, open))).toEqual([`~ ${shut}`, `~ ${open}`]);
});

it.each([
  "Something went wrong. Please try again later.",
  "Subscribe to continue reading.",
  "There are {{ places }} places left.",
])("does not believe %j in the place of a part", (notice) => {
  expect(after("There are 14 places left.", notice)).toBe("text-missing");
});
