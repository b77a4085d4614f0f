// Writes the pages of the manual that are made from the code's own definitions. A test fails while one is stale.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Argument, Command, Option } from "commander";
import { program } from "../cli/program.ts";

const MADE = "<!-- Made by `npm run docs`. Change the definitions, not this page. -->";

const COMMANDS_OPENING = `Results go to standard output, and messages to standard error. The exit status is 0 when all is well, 1 when a check or page
failed or is \`partial\`, and 2 for wrong use or input. Data is kept in \`WRAPWATCH_HOME\`, else the platform's data folder, such as
\`~/.local/share/wrapwatch\`. \`--stack NAME\` or \`WRAPWATCH_STACK\` points a command at a stack on AWS instead.

An option is explained once, and later commands say where. \`wrapwatch help COMMAND\` gives them all, with an example.`;

/** Help is plain text, in which these are no markup. */
const escaped = (text: string): string => text.replace(/[*<_[\\]|\$(?=\{)/g, "\\$&");

const nameOf = (command: Command): string =>
  command.parent?.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name();

const leavesOf = (command: Command): Command[] =>
  command.commands.length ? command.commands.flatMap(leavesOf) : [command];

function explained({ flags, description, argChoices, defaultValue, envVar }: Option): string {
  const notes = [
    argChoices?.join(", "),
    defaultValue !== undefined && `default: ${defaultValue}`,
    envVar && `or ${envVar}`,
  ].filter(Boolean);
  return `- \`${flags}\` ${escaped(description)}${notes.length ? ` (${escaped(notes.join("; "))})` : ""}`;
}

const explainedArgument = (argument: Argument): string[] =>
  argument.description ? [`- \`${argument.name()}\` ${escaped(argument.description)}`] : [];

/** `edit` has the options of `add` without their defaults. */
const meaningOf = ({ flags, description, argChoices }: Option): string =>
  [flags, description.replace(/ \(default: [^)]*\)$/, ""), argChoices].join();

/** One flag means different things in different commands, so each is listed with the command that explains it. */
function taken(options: Option[], told: Map<string, string>): string {
  const whereOf = (option: Option): string =>
    option.negate ? "to turn off" : `as in \`${told.get(meaningOf(option))}\``;
  const flagsFor = (where: string): string[] =>
    options.filter((option) => whereOf(option) === where).map(({ long }) => `\`${long}\``);
  return [...new Set(options.map(whereOf))].map((where) => `${flagsFor(where).join(", ")} ${where}`).join("; ");
}

function sectionOf(command: Command, told: Map<string, string>): string[] {
  const options = command.options.filter(({ hidden }) => !hidden);
  const undoesAnother = ({ negate, long }: Option): boolean =>
    negate && options.some((other) => other.long === long?.replace("--no-", "--"));
  const fresh = options.filter((option) => !undoesAnother(option) && !told.has(meaningOf(option)));
  const others = taken(
    options.filter((option) => !fresh.includes(option)),
    told,
  );
  for (const option of fresh) told.set(meaningOf(option), nameOf(command));
  const usage = [nameOf(command), command.usage().replace("[options]", "").trim()].join(" ").trim();
  return [
    `### \`${usage}\``,
    `${escaped(command.description())}.${others ? ` Takes ${others}${fresh.length ? "; and:" : "."}` : ""}`,
    [...command.registeredArguments.flatMap(explainedArgument), ...fresh.map(explained)].join("\n"),
  ];
}

function commandsPage(): string[] {
  const told = new Map<string, string>();
  const parts = program().commands.flatMap((command) => [
    `## ${command.helpGroup().replace(/:$/, "")}`,
    ...leavesOf(command).flatMap((leaf) => sectionOf(leaf, told)),
  ]);
  return [
    "# Commands",
    MADE,
    COMMANDS_OPENING,
    ...parts.filter((part, at) => !/^## /.test(part) || parts.indexOf(part) === at),
  ];
}

const pageOf = (parts: string[]): string => `${parts.filter(Boolean).join("\n\n")}\n`;

export const madePages = (): Record<string, string> => ({ "docs/reference/commands.md": pageOf(commandsPage()) });

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const [page, text] of Object.entries(madePages())) writeFileSync(new URL(`../${page}`, import.meta.url), text);
