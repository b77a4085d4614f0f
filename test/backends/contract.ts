import { randomUUID } from "node:crypto";
import { beforeEach, describe, expect, it } from "vitest";
import { ABSENT, type Archive, type Condition, type Item, type Range, type Table } from "../../shared/ports/storage.ts";
import { collect } from "../../shared/streams.ts";

export function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, index) => String(index).padStart(4, "0"));
}

/** What the pipeline may expect of any table. */
export function describeTable(getTable: () => Table): void {
  describe("the table", () => {
    let table: Table;
    let partition: string;
    beforeEach(() => {
      table = getTable();
      partition = `watch#${randomUUID()}`;
    });

    const item = (id: string, rest: Partial<Item> = {}): Item => ({ partition, id, version: 1, data: {}, ...rest });
    const putAll = (items: Item[]) => table.putEach(items.map((each) => ({ item: each, condition: ABSENT })));
    const get = (id: string) => table.get({ partition, id });
    const ids = async (range?: Range) => {
      const found: string[] = [];
      for await (const { id } of table.list(partition, range)) found.push(id);
      return found;
    };

    it.each([[{ text: "é\0💶\ud800", list: [1.5, null, true, ""] }], [null], [""], [0]])(
      "gives back %j as it was put",
      async (data) => {
        const stored = item("a", { data, version: 2 ** 45, due: { lane: partition, atMs: 1_800_000_000_000 } });
        await table.put(stored, ABSENT);

        expect(await get("a")).toStrictEqual(stored);
        expect(await get("b")).toBeUndefined();
      },
    );

    it.each<[number, Condition, boolean]>([
      [0, ABSENT, true],
      [0, { versionIs: 1 }, false],
      [0, { versionBelow: 1 }, true],
      [0, { versionBelow: 0 }, false],
      [9, ABSENT, false],
      [9, { versionIs: 9 }, true],
      [9, { versionIs: 10 }, false],
      [9, { versionBelow: 9 }, false],
      [9, { versionBelow: 10 }, true],
    ])("at version %i, answers a put under %j with %s", async (version, condition, written) => {
      if (version > 0) await table.put(item("a", { version }), ABSENT);

      expect(await table.put(item("a", { version: 20 }), condition)).toBe(written);
      expect((await get("a"))?.version ?? 0).toBe(written ? 20 : version);
    });

    it("lets one of many racers win, even when they write the same thing", async () => {
      const results = await Promise.all(numbered(20).map(() => table.put(item("a"), ABSENT)));

      expect(results.filter(Boolean)).toHaveLength(1);
    });

    it("skips only those of many puts whose condition fails", async () => {
      await table.put(item("b", { data: "old" }), ABSENT);
      await putAll(["a", "b", "c"].map((id) => item(id, { data: "new" })));

      expect(await Promise.all(["a", "b", "c"].map(get))).toMatchObject(
        ["new", "old", "new"].map((data) => ({ data })),
      );
    });

    it("holds data of any size", async () => {
      const large = item("a", { data: "値".repeat(1_000_000) });
      await table.put(large, ABSENT);

      expect(await get("a")).toEqual(large);
      for await (const listed of table.list(partition)) expect(listed).toEqual(large);
    });

    it("lists one partition in ASCII order, by prefix, backwards and up to a limit", async () => {
      await putAll(["b", "a_", "a%1", "a", "B", "a~", "10", "9"].map((id) => item(id)));
      await putAll([item("a0", { partition: `${partition}x` })]);

      expect(await ids()).toEqual(["10", "9", "B", "a", "a%1", "a_", "a~", "b"]);
      expect(await ids({ prefix: "a" })).toEqual(["a", "a%1", "a_", "a~"]);
      expect(await ids({ prefix: "a%" })).toEqual(["a%1"]);
      expect(await ids({ prefix: "a", descending: true, limit: 2 })).toEqual(["a~", "a_"]);
      expect(await ids({ prefix: "", limit: 1 })).toEqual(["10"]);
      expect(await ids({ limit: 0 })).toEqual([]);
    });

    it.each<[Range, string]>([
      [{ between: ["b", "c"] }, "b b1 b2 c"],
      [{ between: ["", "b"] }, "a b"],
      [{ between: ["c", "b"] }, ""],
      [{ between: ["b0", "z"], prefix: "b" }, "b1 b2"],
      [{ after: "b", limit: 2 }, "b1 b2"],
      [{ after: "b0", limit: 2 }, "b1 b2"],
      [{ after: "b", limit: 0 }, ""],
      [{ after: "b2", descending: true, limit: 2 }, "b1 b"],
      [{ after: "a", between: ["b2", "c"] }, "b2 c"],
      [{ after: "c", prefix: "b" }, ""],
      [{ after: "z", prefix: "b", descending: true }, "b2 b1 b"],
      [{ after: "", descending: true }, ""],
    ])("lists %j as '%s'", async (range, expected) => {
      await putAll(["a", "b", "b1", "b2", "c", "c1"].map((id) => item(id)));

      expect((await ids(range)).join(" ")).toBe(expected);
    });

    it("lists across pages, also while the caller deletes", async () => {
      const all = numbered(450);
      await putAll(all.map((id) => item(id, { data: "x".repeat(5000) })));

      expect(await ids({ descending: true })).toEqual(all.toReversed());
      expect(await ids({ limit: 401 })).toEqual(all.slice(0, 401));
      const seen: string[] = [];
      for await (const listed of table.list(partition)) {
        seen.push(listed.id);
        await table.delete([listed]);
      }
      expect(seen).toEqual(all);
      expect(await ids()).toEqual([]);
    });

    it("deletes many records, passing over repeats and absent ones", async () => {
      await putAll(numbered(60).map((id) => item(id)));
      await table.delete(["0000", "absent", ...numbered(59)].map((id) => ({ partition, id })));
      await table.delete([]);
      await table.putEach([]);

      expect(await ids()).toEqual(["0059"]);
    });

    it("finds what is due in a lane, earliest first", async () => {
      const at = (id: string, atMs: number, lane = partition) => item(id, { due: { lane, atMs } });
      await putAll([at("a", 100), at("b", 20), at("c", 101), at("d", 0), at("e", 1, `${partition}x`), item("f")]);

      expect(await table.due(partition, 100, 10)).toEqual([
        { partition, id: "d", atMs: 0 },
        { partition, id: "b", atMs: 20 },
        { partition, id: "a", atMs: 100 },
      ]);
      expect(await table.due(partition, 100, 1)).toHaveLength(1);
      expect(await table.due(partition, Infinity, Infinity)).toHaveLength(4);
    });

    it("no longer finds a record due once it is postponed, cleared or deleted", async () => {
      await putAll(["a", "b", "c"].map((id) => item(id, { due: { lane: partition, atMs: 1 } })));
      await table.put(item("a", { version: 2, due: { lane: partition, atMs: 500 } }), { versionIs: 1 });
      await table.put(item("b", { version: 2, due: undefined }), { versionIs: 1 });
      await table.delete([{ partition, id: "c" }]);

      expect(await table.due(partition, 100, 10)).toEqual([]);
      expect(await get("b")).toStrictEqual(item("b", { version: 2 }));
    });
  });
}

/** What the pipeline may expect of any archive. */
export function describeArchive(getArchive: () => Archive): void {
  describe("the archive", () => {
    const read = async (name: string) => {
      const bytes = await getArchive().get(name);
      return bytes && [...bytes];
    };

    it("gives back the bytes that were put, however often", async () => {
      const bytes = Uint8Array.of(9, 0, 255, 31, 9).subarray(1, 4);
      await Promise.all(numbered(5).map(() => getArchive().put("pages/one/a.gz", bytes)));
      await getArchive().put("pages/one/empty", new Uint8Array());

      expect(await read("pages/one/a.gz")).toEqual([0, 255, 31]);
      expect(await read("pages/one/empty")).toEqual([]);
      expect(await read("pages/none/a.gz")).toBeUndefined();
    });

    it("lists the files of one folder in order, past a name, with their size and age", async () => {
      for (const name of ["l/w/c", "l/w/9", "l/w/a", "l/w/deep/d", "l/w2/a"])
        await getArchive().put(name, Uint8Array.of(1, 2));
      const files = await collect(getArchive().list("l/w/"));

      expect(files).toMatchObject(["l/w/9", "l/w/a", "l/w/c"].map((name) => ({ name, bytes: 2 })));
      expect(Math.abs(files[0].writtenAtMs - Date.now())).toBeLessThan(600_000);
      expect(await collect(getArchive().list("l/w/", "l/w/a"))).toMatchObject([{ name: "l/w/c" }]);
      expect(await collect(getArchive().list("never/there/"))).toEqual([]);
    });

    it("deletes and moves files, passing over absent ones", async () => {
      for (const [at, name] of ["m/a", "m/b", "m/c"].entries()) await getArchive().put(name, Uint8Array.of(at));
      await getArchive().delete(["m/a", "m/absent"]);
      await getArchive().delete([]);
      await getArchive().move("m/b", "m/c");
      await getArchive().move("m/c", "m/new/d");
      await getArchive().move("m/absent", "m/new/d");

      expect(await Promise.all(["m/a", "m/b", "m/c", "m/new/d"].map(read))).toEqual([
        undefined,
        undefined,
        undefined,
        [1],
      ]);
    });

    it("deletes a folder to any depth, and not one whose name begins alike", async () => {
      const names = ["pages/w/a", "pages/w/deep/b", "pages/w2/a"];
      for (const name of names) await getArchive().put(name, Uint8Array.of(1));
      await getArchive().deleteFolder("pages/w/");
      await getArchive().deleteFolder("never/there/");

      expect(await Promise.all(names.map(read))).toEqual([undefined, undefined, [1]]);
    });

    it("refuses names that lead out of it, and folders that would take too much", async () => {
      for (const name of ["../a", "/a", "a//b", "a\\b", ""]) {
        await expect(getArchive().put(name, Uint8Array.of(1))).rejects.toThrow("not a name");
      }
      for (const folder of ["", "/", "pages", "pages/../"]) {
        await expect(getArchive().deleteFolder(folder)).rejects.toThrow("is not a");
      }
    });
  });
}
