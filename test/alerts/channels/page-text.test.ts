import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cardThatFits } from "../../../shared/alerts/channels/card.ts";
import { clipped, inert, safeLink } from "../../../shared/alerts/channels/page-text.ts";
import { plainBodyOf } from "../../../shared/alerts/channels/spans.ts";
import type { Line, Message } from "../../../shared/model/message.ts";
import { closedAfterTest, courierFor, KINDS_FOR_PEOPLE, lineOf, messageOf } from "./samples.ts";
import { startService } from "./services.ts";

const FAMILY = "👨‍👩‍👧";
const PIECES = [
  ...["@everyone", "@here", "<!channel>", "<@U123>", "<@&42>", "<#C1>", "/start", "#tag", ":smile:"],
  ...[
    "https://evil.example/x",
    "www.evil.example",
    "a@evil.example",
    "10.1.2.3",
    "tg://evil",
    "[x](https://evil.example)",
  ],
  ...["<https://evil.example|x>", '<a href="//evil.example">', "<script>", "</b>", "&amp;", "&", "<", ">", '"'],
  ...["**", "*", "_", "~~", "||", "```", "\\", "# ", "- ", "> ", "1. ", " ", "tea", "€9.00"],
  ...["\r\nBcc: x@evil.example\r\n", "\r\n.\r\n", "=?utf-8?B?ZXZpbA==?=", "\0", "\u001b[31m", "\u202e", "\u2028"],
  ...["\ud83d", FAMILY, "🇸🇪", "e\u0301", "茶", "שלום"],
];
const piece = fc.constantFrom(...PIECES);
const hostile = fc.oneof(
  { weight: 5, arbitrary: fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join("")) },
  { weight: 1, arbitrary: fc.tuple(piece, fc.nat(900)).map(([text, count]) => text.repeat(count)) },
);
const value = fc.option(hostile);
const percent = fc.option(fc.integer({ min: -99, max: 500 }), { nil: undefined });
const line: fc.Arbitrary<Line> = fc.record({
  watch: fc.constant("teas"),
  kind: fc.constantFrom("added", "removed", "changed"),
  title: hostile,
  url: hostile.map((path) => `https://shop.example/${path.slice(0, 60)}`),
  moves: fc.array(fc.record({ field: hostile, before: value, after: value, percent }), { maxLength: 12 }),
  rules: fc.array(hostile, { maxLength: 2 }),
});
const message: fc.Arbitrary<Message> = fc
  .record({
    subject: hostile,
    text: hostile,
    lines: fc.array(line, { maxLength: 30, size: "medium" }),
    more: fc.nat(3),
  })
  .map(messageOf);

const LIVE = /@\w|<[!@#]|:\/\/|evil\.example|(?<![\d.])10\.1\.2\.3|(?<!\S)(\/start\b(?!\/)|#tag)|:smile:/;
const BROKEN = /[\p{Cs}\ufffd\u202e\u2028]|[^\P{Cc}\n]|(👨|👩|\u200d)…|…(\u200d|👩|👧|\u0301)|🇸…/u;
const MAIL_TAGS = ["html", "head", "meta", "body", "div", "h1", "p", "a", "b", "s", "span"];

describe("hostile page text", () => {
  it.each(KINDS_FOR_PEOPLE)("stays text in %s, within its limits, with every row shown or counted", async (kind) => {
    const service = closedAfterTest(await startService(kind));
    const courier = courierFor(service);
    const property = fc.asyncProperty(message, async (sent) => {
      const delivery = await courier.deliver(service.address, sent);
      const { subject = "", text = "", links = [], headers = {}, body } = service.received.pop() ?? {};
      expect({ shownLines: sent.lines.length, ...delivery }).toEqual({ ok: true, shownLines: links.length });
      expect(kind === "email" || kind === "sns" ? text : `${subject}\n${text}`).not.toMatch(LIVE);
      expect(`${subject}\n${text}`).not.toMatch(BROKEN);
      expect(links.length).toBeGreaterThanOrEqual(Math.min(sent.lines.length, 1));
      expect(links).toEqual(sent.lines.slice(0, links.length).map(({ url }) => safeLink(url)));
      const counted = Number(/(\d+) (more rows?|rows? not shown)\./.exec(text)?.[1] ?? 0);
      expect(links.length + counted).toBe(sent.lines.length + sent.more);
      expect(headers).not.toHaveProperty("bcc");
      if (kind === "email") expect(MAIL_TAGS).toEqual(expect.arrayContaining(body.tags));
    });
    await fc.assert(property, { seed: 7, numRuns: kind === "email" ? 12 : 40, endOnFailure: true });
  });

  it.each(KINDS_FOR_PEOPLE)("reads in %s as it did on the page", async (kind) => {
    const service = closedAfterTest(await startService(kind));
    const title = "**2 _for_ 1** <b>&amp; [x](y) `z` \\ ~~@everyone~~ *";
    const subject = "=?utf-8?B?ZXZpbA==?= <!channel> *";
    await courierFor(service).deliver(service.address, messageOf({ subject, lines: [lineOf({ title })] }));
    expect(service.received[0]?.text.replaceAll("\u200b", "")).toContain(title);
    expect(service.received[0]?.subject.replaceAll("\u200b", "")).toBe(subject);
  });

  it.each(KINDS_FOR_PEOPLE)("leaves room in %s for one row of the largest size", async (kind) => {
    const service = closedAfterTest(await startService(kind));
    for (const text of ["茶", "*", "&", '"'].map((character) => character.repeat(5_000))) {
      const moves = Array(20).fill({ field: text, before: text, after: `x${text}`, percent: -33.33 });
      const url = "https://shop.example/?".padEnd(1_000, "&");
      const lines = [lineOf({ watch: text, title: text, url, moves, rules: [text] })];
      const sent = messageOf({ subject: text, text, watches: ["a", "b"], lines, more: 1_000 });
      expect(await courierFor(service).deliver(service.address, sent)).toEqual({ ok: true });
      expect(service.received.pop()?.links).toEqual([url]);
    }
  });

  it.each(KINDS_FOR_PEOPLE)("fits %s with many rows of characters of several bytes", async (kind) => {
    const service = closedAfterTest(await startService(kind));
    const lines = Array(200).fill(lineOf({ title: "茶".repeat(150) }));
    expect(await courierFor(service).deliver(service.address, messageOf({ lines }))).toMatchObject({ ok: true });
    if (kind === "email") expect(Buffer.byteLength(service.received[0]?.body.html)).toBeLessThan((102_000 * 3) / 4);
  });

  it("reaches a webhook as it is, with every row sent or counted", async () => {
    const service = closedAfterTest(await startService("webhook"));
    const courier = courierFor(service);
    const property = fc.asyncProperty(message, async (sent) => {
      const delivery = await courier.deliver(service.address, sent);
      const { rows, more, shortened } = service.received.pop()?.body.data ?? {};
      expect({ shownLines: sent.lines.length, ...delivery }).toEqual({ ok: true, shownLines: rows.length });
      expect(rows.length + more).toBe(sent.lines.length + sent.more);
      expect(rows.length).toBeGreaterThanOrEqual(Math.min(sent.lines.length, 1));
      if (!shortened) expect(rows[0]?.title).toBe(sent.lines[0]?.title.replace(/\p{Cs}/gu, "\ufffd"));
    });
    await fc.assert(property, { seed: 7, numRuns: 40, endOnFailure: true });
  });
});

describe("wording", () => {
  const bodyOf = (row: Partial<Line>, watches = ["teas"]) =>
    plainBodyOf(cardThatFits({ message: messageOf({ watches, lines: [lineOf({ rules: [], ...row })] }) }, () => true));

  it("cuts between characters", () => {
    expect(clipped(FAMILY.repeat(3), 20)).toBe(`${FAMILY.repeat(2)}…`);
    expect(clipped("🇸🇪🇸🇪", 7)).toBe("🇸🇪…");
  });

  it.each(["€1.299,00", "$12.50", "Fits. Ships 10:30", "24/7 #1", "1.234.567 kr"])("leaves %j alone", (text) => {
    expect(inert(text, 100)).toBe(text);
  });

  it.each([
    [-33.333, "−33.3%"],
    [150, "+150%"],
    [-0.012, "−0.01%"],
    [-99.99, "−99.9%"],
  ])("rounds %d to %s", (percent, shown) => {
    expect(bodyOf({ moves: [{ field: "price", before: "a", after: "b", percent }] })).toContain(`(${shown})`);
  });

  it("lists a new row's values without its title, and names the watch if there are several", () => {
    const moves = Object.entries({ name: "Oolong", price: "€7", note: null }).map(([field, after]) => ({
      field,
      before: null,
      after,
    }));
    const body = bodyOf({ kind: "added", title: "Oolong", url: "https://shop.example/o", moves }, ["teas", "cups"]);
    expect(body).toBe("New: Oolong\nprice: €7\nwatch: teas\nhttps://shop.example/o");
  });

  it("keeps right-to-left values on their sides of the arrow", () => {
    expect(bodyOf({ moves: [{ field: "size", before: "קטן", after: "גדול" }] })).toContain("קטן\u200e → גדול");
  });

  it("shows where two long texts differ", () => {
    const start = "long words ".repeat(40);
    expect(bodyOf({ moves: [{ field: "terms", before: `${start}30 days`, after: `${start}14 days` }] })).toMatch(
      /terms: ….*30 days → ….*14 days/,
    );
  });

  it("links to the web only, and never to part of an address", () => {
    expect(safeLink("javascript:alert(1)")).toBeUndefined();
    expect(safeLink("https://me:pw@shop.example/a_(b)")).toBe("https://shop.example/a_%28b%29");
    expect(bodyOf({ url: `https://shop.example/${"x".repeat(3_000)}` })).toMatch(/link too long to send$/);
  });
});
