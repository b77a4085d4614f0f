import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CARDS, H1, html, URL } from "../readers/offers/pages.ts";
import { commandLine } from "../support/command.ts";

it("prints the offers of each page, and names a page that has none", async () => {
  const { folder, run } = commandLine();
  writeFileSync(join(folder, "list.html"), html(`<h1>Teapots</h1>${CARDS}`));
  writeFileSync(join(folder, "kettle.html"), html(`${H1}<p>£31.50</p>`));

  const { status, out, err } = await run("offers", "list.html", "kettle.html", "--url", URL, "--format", "jsonl");

  expect(JSON.parse(out)).toMatchObject({
    name: "Copper Kettle",
    price: { amount: "31.50" },
    url: URL,
    _page: "kettle.html",
  });
  expect(err).toContain("list.html: no offers");
  expect(status).toBe(1);
});
