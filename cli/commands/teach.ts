import { applyLesson, type Proposal, proposeLesson } from "../../shared/app/teach.ts";
import type { OfferProposal } from "../../shared/checking/offers/teach-offers.ts";
import { InputError } from "../../shared/errors.ts";
import { parseInlineExamples } from "../../shared/files/inline.ts";
import { isHealthy } from "../../shared/model/records.ts";
import { OFFER_FIELDS } from "../../shared/readers/offers/wrapper/rows.ts";
import { counted } from "../../shared/text.ts";
import type { Example } from "../../shared/values/value.ts";
import { saysYes } from "../ask.ts";
import type { ExampleOptions, StoreOptions } from "../options.ts";
import { differenceTable } from "../print/differences.ts";
import { print, say } from "../print/terminal.ts";
import { offerPreview, preview } from "../print/wrapper.ts";
import { examplesFrom } from "../teaching.ts";
import { withWorld } from "../world.ts";

interface TeachOptions extends ExampleOptions, StoreOptions {
  not?: string[];
  empty?: boolean;
  page?: string;
  dryRun?: boolean;
  yes?: boolean;
}

/** Each is read alone, since a field that one leaves out is not thereby empty. */
const inline = (specs: string[] = []): Example[] => specs.flatMap((spec) => parseInlineExamples([spec]));

export async function teach(name: string, options: TeachOptions): Promise<void> {
  const examples = [...(await examplesFrom({ examples: options.examples })), ...inline(options.example)];
  const lesson = { examples, notRows: inline(options.not), empty: options.empty, url: options.page };
  if (!examples.length && !lesson.notRows.length && !lesson.empty) {
    throw new InputError("Say what to learn: a row with --example, a record that is no row with --not, or --empty.");
  }
  await withWorld(options, async (world) => {
    const proposal = await proposeLesson(world, name, lesson);
    printProposal(proposal);
    if (options.dryRun || !(options.yes || (await isConfirmed()))) return say("Nothing was stored.");
    const watch = await applyLesson(world, proposal);
    print(
      "offers" in proposal && !proposal.learned
        ? "\nThe page is accepted as it is."
        : proposal.isEmpty
          ? `\nThis page is known as the empty list of "${watch.name}" from now on.`
          : `\nStored version ${watch.wrapperVersion} of "${watch.name}".`,
    );
    if (!proposal.isEmpty && !isHealthy(proposal.head.data.last?.status ?? "ok"))
      say(`"wrapwatch replay ${watch.name}" fills in the history from the pages archived meanwhile.`);
  });
}

function printProposal(proposal: Proposal | OfferProposal): void {
  const { differences, isEmpty } = proposal;
  const isOffers = "offers" in proposal;
  if (!isEmpty)
    print(`${isOffers ? offerPreview(proposal.offers) : preview(proposal.view.wrapper, [proposal.view])}\n`);
  if (!differences.length) print("No row would differ from those that stand.");
  else
    print(
      `${counted(differences.length, "row")} would differ from those that stand:\n${differenceTable(differences, isOffers ? OFFER_FIELDS : proposal.view.wrapper.fields)}`,
    );
}

async function isConfirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) return true;
  return saysYes("Store it?");
}
