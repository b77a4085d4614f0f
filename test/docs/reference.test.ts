import { expect, it } from "vitest";
import { program } from "../../cli/program.ts";
import { madePages } from "../../tools/reference.ts";
import { textOf } from "./pages.ts";
import { commandsOf } from "./shell.ts";

it.each(Object.entries(madePages()))('has %s as "npm run docs" writes it', (page, text) => {
  expect(textOf(page)).toBe(text);
});

it("names every option under its command", () => {
  const sections = textOf("docs/reference/commands.md").split("### ").slice(1);
  const commands = commandsOf(program()).filter(({ commands }) => !commands.length);

  expect(sections).toHaveLength(commands.length);
  for (const [at, { options }] of commands.entries())
    for (const { long } of options) expect(sections[at]).toContain(long);
});

it("says which of a flag's meanings a command has, and explains a --no- option that undoes no other", () => {
  const [page] = Object.values(madePages());

  expect(page).toMatch(/### `rows .*\n\n.*`--tag`, `--all` as in `check`/);
  expect(page).toMatch(/^- `--no-offers` \w/m);
});
