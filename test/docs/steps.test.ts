import { expect, it } from "vitest";
import { PAGES, textOf } from "./pages.ts";
import { commandFor } from "./shell.ts";
import { isShown, stepsOf } from "./steps.ts";

const block = (language, ...lines) => [`\`\`\`${language}`, ...lines, "```"].join("\n");

it.each(PAGES)("%s shows only commands that wrapwatch takes", (page) => {
  const lines = stepsOf(textOf(page)).flatMap(({ line }) => (/^wrapwatch /.test(line) ? line : []));

  for (const line of lines) expect(commandFor(line), line).toMatch(/^wrapwatch \w/);
});

it("reads commands, their output and what happens between them", () => {
  const markdown = [
    block("console", "$ wrapwatch add teas https://shop.example/#all \\", "  --example 'name=Tea #1'  # one", "Done."),
    "<!-- 2 days later -->",
    `<!-- file a.csv -->\n${block("csv", "name")}`,
    block("yaml", "not: run"),
    `<!-- sent -->\n\n${block("text", "teas: 1 changed")}`,
    block("sh", "# first", "wrapwatch list"),
  ].join("\n\n");

  expect(stepsOf(markdown)).toEqual([
    { do: "run", line: "wrapwatch add teas https://shop.example/#all --example 'name=Tea #1'", shown: ["Done."] },
    { do: "stop" },
    { do: "wait", days: 2 },
    { do: "save", file: "a.csv", text: "name\n" },
    { do: "hear", shown: ["teas: 1 changed"] },
    { do: "run", line: "wrapwatch list", shown: [] },
    { do: "stop" },
  ]);
});

it.each([
  [["At 08:00 (£4.20)", "two", "three"], true],
  [["…", "two", "…"], true],
  [["At 09:15 (£4.30)", "…"], false],
  [["two", "three"], false],
  [["…", "three", "two"], false],
])("holds %j against the output: %s", (shown, isRight) => {
  expect(isShown("At 09:15  (£4.20)\ntwo\nthree\n", shown)).toBe(isRight);
});
