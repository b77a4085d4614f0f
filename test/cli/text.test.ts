import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { commandLine } from "../support/command.ts";
import { paragraphs, sitePage, TERMS } from "../support/prose.ts";
import { startServer } from "../support/server.ts";

async function site() {
  const state = { page: sitePage() };
  const server = await startServer((_, response) => response.end(state.page));
  onTestFinished(() => server.close());
  return { state, url: `${server.origin}/terms` };
}

it("says what it watches, and prints changed words and new blocks whole", async () => {
  const [{ state, url }, { run }] = [await site(), commandLine()];
  expect((await run("add", "terms", url, "--delay", "0s")).out).toMatch(
    /Read as text[\s\S]*Not watched[\s\S]*5 blocks/,
  );
  const added = `${"A long clause. ".repeat(20)}Its end.`;
  state.page = sitePage(paragraphs([...TERMS, `${added}\u001b[31m`])).replace("paid with", "named");
  for (const command of ["check", "changes"]) {
    const { out } = await run(command, "terms");
    expect(out).toContain('"…the card that you paid with." → "…the card that you named."');
    expect(out).toContain(added);
    expect(out).not.toContain("\u001b");
  }
});

it("keeps a selector through a watch file", async () => {
  const [{ url }, first, second] = [await site(), commandLine(), commandLine()];
  await first.run("add", "terms", url, "--delay", "0s", "--select", "main p:first-of-type");
  const file = join(second.folder, "watches.yaml");
  writeFileSync(file, (await first.run("list", "--format", "yaml")).out);
  expect(await second.run("apply", file)).toMatchObject({ status: 0 });
  expect(await second.records("rows", "terms")).toEqual([{ text: TERMS[0] }]);
});
