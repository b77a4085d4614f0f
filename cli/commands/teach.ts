import { counted, type Example, hasRows } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { parseInlineExamples } from "../../shared/app/examples.ts";
import { shapeOf, traitsOf } from "../../shared/app/history.ts";
import { applyTeaching, type Proposal, proposeTeaching } from "../../shared/app/teach.ts";
import { saysYes } from "../input/ask.ts";
import type { ExampleOptions, StoreOptions } from "../input/options.ts";
import { examplesFrom } from "../input/teaching.ts";
import { withWorld } from "../input/world.ts";
import { differenceTable } from "../print/differences.ts";
import { print, say } from "../print/terminal.ts";
import { previewText } from "../print/wrapper.ts";

interface TeachOptions extends ExampleOptions, StoreOptions {
  not?: string[];
  select?: string;
  exclude?: string;
  empty?: boolean;
  accept?: boolean;
  page?: string;
  dryRun?: boolean;
  yes?: boolean;
}

/** Each is read alone, since a field that one leaves out is not thereby empty. */
const inline = (specs: string[] = []): Example[] => specs.flatMap((spec) => parseInlineExamples([spec]));

export async function teach(name: string, options: TeachOptions): Promise<void> {
  const examples = [...(await examplesFrom({ examples: options.examples })), ...inline(options.example)];
  const request = {
    examples,
    notRows: inline(options.not),
    select: options.select,
    exclude: options.exclude,
    empty: options.empty,
    accept: options.accept,
    url: options.page,
  };
  if (
    !examples.length &&
    !request.notRows.length &&
    !request.empty &&
    !request.accept &&
    (request.select ?? request.exclude) === undefined
  ) {
    throw new InputError(
      "Say what to learn: a row with --example, a record that is no row with --not, --empty, or --accept.",
    );
  }
  await withWorld(options, async (world) => {
    const proposal = await proposeTeaching(world, name, request);
    printProposal(proposal);
    if (options.dryRun || !(options.yes || (await isConfirmed()))) return say("Nothing was stored.");
    const watch = await applyTeaching(world, proposal);
    const { taught, record } = proposal;
    if ("wrapper" in taught) print(`\nStored version ${watch.wrapperVersion} of "${watch.name}".`);
    else
      print(
        taught.empty
          ? `\nThis page is known as the empty list of "${watch.name}" from now on.`
          : "\nThe page is accepted as it is.",
      );
    if (!request.empty && !hasRows(record.data.last?.status ?? "ok"))
      say(`"wrapwatch replay ${watch.name}" fills in the history from the pages archived meanwhile.`);
  });
}

function printProposal({ context: { watch }, wrapper, preview, differences }: Proposal): void {
  const options = { fields: shapeOf(watch, wrapper).shown, noun: traitsOf(watch).noun };
  if (preview.rows.length) print(`${previewText(preview, options)}\n`);
  const differing = `${counted(differences.length, "row")} would differ from those that stand:`;
  print(
    differences.length
      ? `${differing}\n${differenceTable(differences, wrapper.fields)}`
      : "No row would differ from those that stand.",
  );
}

async function isConfirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) return true;
  return saysYes("Store it?");
}
