import { counted } from "../../shared/app/basics.ts";
import { answerLinks, type ListedLink, listLinks } from "../../shared/app/links.ts";
import type { FormatOptions, StoreOptions } from "../input/options.ts";
import { type SelectionOptions, watchesNamed } from "../input/selection.ts";
import { withWorld } from "../input/world.ts";
import { printRecords } from "../print/records.ts";
import { print, say } from "../print/terminal.ts";

const COLUMNS = {
  table: {
    header: ["id", "score", "product", "price", "watch", "its name", "its price", "address"],
    cells: ({ id, score, by, left, right }: ListedLink): string[] => [
      ...[id, by === "name" || score < 1 ? score.toFixed(2) : by],
      left.watch ? `${left.name} (${left.watch})` : left.name,
      ...[left.price?.text ?? "", right.watch ?? "", right.name, right.price?.text ?? "", right.url ?? ""],
    ],
  },
};

export function list(
  names: string[],
  options: FormatOptions & StoreOptions & SelectionOptions & { sure?: boolean },
): Promise<void> {
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const watches = names.length || options.tag || options.all ? await watchesNamed(world, names, options) : undefined;
    const links = (await listLinks(world, watches)).filter(({ sure }) => sure === !!options.sure);
    await printRecords(links, options.format, COLUMNS);
    if (!links.length)
      say(options.sure ? "No link is made." : "No link waits for an answer. --sure lists those that are made.");
    else
      say(
        options.sure
          ? 'Undo one with "wrapwatch links no ID".'
          : 'Answer with "wrapwatch links yes ID..." or "wrapwatch links no ID...".',
      );
  });
}

const answer =
  (isSame: boolean) =>
  (ids: string[], options: StoreOptions): Promise<void> =>
    withWorld(options, async (world) => {
      await answerLinks(world, ids, isSame);
      print(`${counted(ids.length, "link")} ${isSame ? "made" : "refused"}.`);
    });

export const yes = answer(true);
export const no = answer(false);
