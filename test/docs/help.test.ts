import { expect, it } from "vitest";
import { program } from "../../cli/program.ts";
import { commandFor, commandsOf, pathOf } from "./shell.ts";

function examplesOf(command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return (help.split(/^Examples?:$/m)[1] ?? "").match(/(?<=^ +)wrapwatch .*/gm) ?? [];
}

const commands = commandsOf(program()).map((command) => [pathOf(command), command]);

it("looks at commands and subcommands", () => {
  expect(commands.map(([path]) => path)).toEqual(expect.arrayContaining(["wrapwatch add", "wrapwatch notify add"]));
});

it.each(commands)("%s has an example of itself in its help, which parses", (path, command) => {
  const examples = examplesOf(command);

  expect(examples).not.toEqual([]);
  for (const example of examples) expect(commandFor(example)).toMatch(new RegExp(`^${path}( |$)`));
});

it.each([
  ["wrapwatch show", "missing required argument"],
  ["wrapwatch check drinks --quickly", "unknown option"],
  ["wrapwatch rows drinks --format xml", "Allowed choices"],
  ["wrapwatch notify remove home work", "too many arguments"],
])("would not take %s for an example", (line, complaint) => {
  expect(() => commandFor(line)).toThrow(complaint);
});
