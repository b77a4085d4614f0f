// biome-ignore-all lint/suspicious/noTemplateCurlyInString: references to secrets are written so.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { watchFileAt } from "../../cli/input/watch-file.ts";
import { planApply } from "../../shared/app/apply.ts";
import { checkNow } from "../../shared/app/check.ts";
import { readWatchFile } from "../../shared/app/read-watch-file.ts";
import { cards, TEAS, table } from "../support/teas.ts";
import { apply, fileIn, mistakesOf } from "../support/watch-files.ts";
import { listingWatch } from "../support/watches.ts";
import { ORIGIN, temporaryFolder, testWorld } from "../support/world.ts";

const read = async (text: string | Buffer) => (await fileIn(text)).watches;
const fileOf = (...keys: string[]) =>
  `format: 1\nwatches:\n  - name: w\n    url: ${ORIGIN}/\n${keys.map((key) => `    ${key}\n`).join("")}`;
const EXAMPLES = "examples: [{name: Earl Grey, price: £4.80}, {name: Rooibos, price: £3.90}]";

describe("reading", () => {
  it("keeps values as they were typed", async () => {
    const [watch] = await read(
      fileOf("examples:", "- {price: 12.90, code: 007, sale: no, size: 1e3, note: null, was: }"),
    );
    expect(watch.teaching.examples).toEqual([
      { price: "12.90", code: "007", sale: "no", size: "1e3", note: "null", was: "" },
    ]);
  });

  it("reads UTF-16, a byte order mark and CRLF alike", async () => {
    const text = `\ufeff${fileOf(EXAMPLES).replaceAll("\n", "\r\n")}`;
    const expected = await read(fileOf(EXAMPLES));
    for (const bytes of [text, Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()])
      expect(await read(bytes)).toEqual(expected);
  });

  it("merges one anchor into many watches, whose own keys win", async () => {
    const items = Array.from({ length: 300 }, (_, n) => `  - {delay: 3s, <<: *usual, name: w${n}, url: "${ORIGIN}/"}`);
    const watches = await read(`x-usual: &usual {every: 1m, delay: 2s}\nwatches:\n${items.join("\n")}`);
    expect(watches[299]).toMatchObject({ name: "w299", settings: { everyMs: 60_000, delayMs: 3000 } });
  });

  it("finds the files that it names beside itself, and takes the forms of the command line", async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, "rows.csv"), "name,price\nAssam,£4.20\n");
    writeFileSync(join(folder, "urls.txt"), `${ORIGIN}/more\n`);
    const keys = ["examples: rows.csv", "example: name=Chai;price=£5", "urls: urls.txt", "key: name, price"];
    const text = fileOf(...keys, "type: price=text", "header:", "- Accept-Language: de");
    writeFileSync(join(folder, "w.yaml"), text);
    expect((await readWatchFile(await watchFileAt(join(folder, "w.yaml")))).watches).toMatchObject([
      {
        urls: [`${ORIGIN}/`, `${ORIGIN}/more`],
        key: ["name", "price"],
        teaching: { examples: [{ name: "Assam" }, { name: "Chai" }], types: { price: "text" } },
        settings: { headers: ["Accept-Language: de"] },
      },
    ]);
  });

  it("tells every mistake with its line, and no secret", async () => {
    const first = fileOf("evry: 1h", "delay: soon", "max-pages: [2]", "basic-auth: ann:hunter2", "examples: none.csv");
    const told = await mistakesOf(`${first}  - name: W\n    url:\n      - ann:hunter2@shop.example\n  - every: 1h\n`);
    expect(told).toEqual(
      [
        'line 5: "evry" is not a key here. Did you mean "every"?',
        'line 6: delay "soon" is not a duration',
        'line 7: "max-pages" takes a whole number',
        "line 8: The password would be stored",
        "line 9: Cannot read",
        "line 10: The watch on line 3 has the same name",
        "line 12: This is not a web address",
        'line 13: This watch needs a "name"',
        'line 13: This watch needs a "url"',
      ].map((start) => expect.stringContaining(`w.yaml, ${start}`)),
    );
    expect(told.join()).not.toContain("hunter2");
  });

  const bomb = Array.from({ length: 12 }, (_, n) => `x-${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n");
  it.each([
    ["nothing", "# soon\n", "The file is empty"],
    ["a tab", "watches:\n\t- name: w\n", "line 2: YAML is indented with spaces"],
    ["a repeated key", fileOf("every: 1h", "every: 2h"), "line 6: This key is already on line 5"],
    ["a colon in a value", fileOf("proxy: a: hunter2"), "line 5: This is not valid YAML"],
    ["a no-break space", fileOf("every:\u00a01h"), "line 5: This line has a no-break space"],
    ["a tag", fileOf("proxy: !hunter2 x"), 'line 5: A value that starts with "!"'],
    ["an alias without an anchor", fileOf("proxy: *hunter2"), "line 5: No anchor"],
    ["two documents", `${fileOf()}---\n${fileOf()}`, "line 5: A second document"],
    ["a later format", "format: 2\nwatches: []", "line 1: This wrapwatch reads"],
    ["Latin-1", Buffer.from(fileOf(EXAMPLES), "latin1"), "line 5: This is not UTF-8"],
    ["an alias bomb", `x-0: &a0 x\n${bomb}`, "aliases expand"],
    ["an alias of itself", "watches: &all [*all]", "aliases expand"],
    ["too many bytes", Buffer.alloc(21 << 20, "#"), "over 20 MB"],
  ])("refuses a file with %s", async (_, text, message) => {
    const told = (await mistakesOf(text)).join("\n");
    expect(told).toContain(message);
    expect(told).not.toContain("hunter2");
  });
});

describe("applying", () => {
  it("plans and fetches nothing a second time, after new prices and a repair too", async () => {
    const t = testWorld();
    t.pages["/"] = cards();
    expect(await apply(t, fileOf(EXAMPLES))).toEqual(["create"]);
    const dearer = { ...TEAS, Rooibos: "£4.10" };
    await t.check(cards(dearer));
    expect((await t.check(table(dearer))).status).toBe("repaired");
    t.requests.length = 0;
    expect([await apply(t, fileOf(EXAMPLES)), t.requests]).toEqual([["unchanged"], []]);
  });

  it.each([
    ["examples: [{name: Earl Grey, price: £4.80}, {name: Chai, price: £5}]", /Example 2.*wrapwatch teach w/],
    ["examples: [{name: Earl Grey}]", /Example 1/],
    ["examples: [{name: Earl Grey, price: £4.80, size: 100 g}]", /Example 1/],
    ["type: {price: text}", /is money, not text/],
    ["kind: detail", /kind listing/],
  ])("says that it does not teach %s", async (key, remark) => {
    const t = await listingWatch();
    expect(await apply(t, fileOf("every: 1h", "delay: 0", key))).toEqual(["unchanged", expect.stringMatching(remark)]);
  });

  it("pauses and resumes", async () => {
    const t = testWorld();
    t.pages["/"] = cards();
    await apply(t, fileOf(EXAMPLES, "every: 1m", "paused: true"));
    t.clock.advance(120_000);
    expect(await t.runOnce()).toEqual([]);
    expect(await apply(t, fileOf(EXAMPLES, "every: 1m"))).toEqual(["update"]);
    expect(await t.runOnce()).toHaveLength(1);
  });

  it("refuses a secret that cannot be read before it fetches", async () => {
    const planning = planApply(testWorld().world, await fileIn(fileOf("basic-auth: ann:${env:UNSET}")));
    await expect(planning).rejects.toThrow("${env:UNSET}");
  });

  it("refuses a key that the examples lack before it fetches", async () => {
    const planning = planApply(testWorld().world, await fileIn(fileOf(EXAMPLES, "key: sku")));
    await expect(planning).rejects.toThrow('"sku" is not a field');
  });
});

describe("a paused watch whose page is gone", () => {
  it.each(["select: main", "kind: text", "kind: offers"])("is created unread with %s", async (key) => {
    const t = testWorld();

    expect(await apply(t, fileOf(key, "paused: true"))).toEqual(["create", expect.stringMatching(/404.*It is paused/)]);
    expect(await apply(t, fileOf(key, "paused: true"))).toEqual(["unchanged"]);
  });

  it("says so at its first check if its selector does not fit", async () => {
    const t = testWorld();
    await apply(t, fileOf("select: '#fees'", "paused: true"));

    t.pages["/"] = "<main><p>Delivery is free.</p></main>";
    expect((await checkNow(t.world, "w")).summary.status).not.toBe("ok");
    t.pages["/"] = '<main><p id="fees">Delivery costs five pounds.</p></main>';
    expect((await checkNow(t.world, "w")).summary).toMatchObject({ status: "ok", rows: 1, added: 0 });
  });

  it("is not created if it has rows to learn, and neither is one that is not paused", async () => {
    for (const keys of [[EXAMPLES, "paused: true"], ["select: main"]])
      expect(await apply(testWorld(), fileOf(...keys))).toEqual(["create", expect.stringMatching(/^not created/)]);
  });
});
