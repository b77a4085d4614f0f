import type { Side, Verdict } from "../model/catalog.ts";
import type { World } from "../ports/world.ts";
import { type End, Ends } from "../products/links/ends.ts";
import { forgetVerdict, linkIdOf, saveVerdict, Verdicts } from "../products/links/verdicts.ts";
import { type Reason, reason } from "../reasons.ts";
import { CATALOG } from "../store/catalog.ts";
import { counted, quoted } from "../text.ts";
import { LINK } from "../watch-file/keys.ts";
import type { Done, Planner } from "../watch-file/plan.ts";
import { type Reading, Section } from "../watch-file/section.ts";
import type { Tree } from "../watch-file/yaml.ts";
import type { WatchFile } from "./read-watch-file.ts";

// The owner's answers on links in a watch file: how they are read, planned and written.

interface Answer {
  ends: End[];
  isSame: boolean;
  line: number;
}

export interface FiledLinks {
  answers: Answer[];
  line: number | undefined;
}

const LINKS = "links";
const MOST_TOLD = 10;

export async function readFiledAnswer(reading: Reading, tree: Tree): Promise<Answer | undefined> {
  const item = new Section(reading, LINK, tree);
  const { same, different } = item.values;
  if (item.has("same") === item.has("different"))
    item.note(item.line, 'A link has "same" or "different". Give one of the two.');
  const ends = same ?? different;
  return ends && item.isSound ? { ends, isSame: !!same, line: item.line } : undefined;
}

interface Comparison {
  /** Not stored, or stored the other way. */
  fresh: { sides: [Side, Side]; isSame: boolean; replaces: boolean }[];
  unknown: Answer[];
  /** Stored, and not in the file. */
  others: Verdict[];
}

async function compare(world: World, answers: Answer[]): Promise<Comparison> {
  const [ends, verdicts] = [await Ends.of(world), await Verdicts.of(world)];
  const [byPair, unknown] = [new Map<string, Omit<Verdict, "atMs">>(), [] as Answer[]];
  for (const answer of answers) {
    const [a, b] = [await ends.sideOf(answer.ends[0] as End), await ends.sideOf(answer.ends[1] as End)];
    if (a && b) byPair.set(linkIdOf(a, b), { sides: [a, b], isSame: answer.isSame });
    else unknown.push(answer);
  }
  const filed = new Verdicts([...byPair.values()].map((one) => ({ ...one, atMs: 0 })));
  const fresh = [...byPair.values()]
    .filter(({ sides, isSame }) => verdicts.on(...sides) !== isSame)
    .map((one) => ({ ...one, replaces: !!verdicts.find(...one.sides) }));
  const others: Verdict[] = [];
  // One that no file could hold is none of a file's business.
  for (const verdict of verdicts.all)
    if (!filed.find(...verdict.sides) && (await endsOf(ends, verdict))) others.push(verdict);
  return { fresh, unknown, others };
}

function remarksOn(unknown: Answer[]): Reason[] {
  const remarks = unknown.slice(0, MOST_TOLD).map(({ ends, line }) => {
    const names = ends.map((end) => quoted("product" in end ? end.product : "name" in end ? end.name : end.watch));
    return `The answer on line ${line} is left out, since ${names.join(" or ")} is not there now, or is there twice.`;
  });
  const more = unknown.length > MOST_TOLD ? [`So are ${unknown.length - MOST_TOLD} more.`] : [];
  return [...remarks, ...more].map((text) => reason("unknown-end", text));
}

export async function planLinks(world: World, { links }: WatchFile, planner: Planner): Promise<void> {
  if (!links) return;
  const { fresh, unknown, others } = await compare(world, links.answers);
  const isComing = (end: End): boolean => {
    const action = "product" in end ? planner.actionOn("catalog", CATALOG) : planner.actionOn("watch", end.watch);
    return action === "create" || action === "update";
  };
  const lost = unknown.filter(({ ends }) => !ends.some(isComing));
  const count = fresh.length + unknown.length - lost.length;
  await planner.add({ kind: LINKS, name: LINKS, line: links.line }, async () =>
    count
      ? { action: "update", details: [counted(count, "new answer")], run: () => store(world, links.answers) }
      : { action: "unchanged", remarks: remarksOn(lost) },
  );
  if (!others.length) return;
  const forget = async (): Promise<void> => {
    for (const { sides } of others) await forgetVerdict(world, sides);
  };
  planner.addOther(LINKS, LINKS, forget, [counted(others.length, "other answer")]);
}

async function store(world: World, answers: Answer[]): Promise<Done> {
  const { fresh, unknown } = await compare(world, answers);
  for (const { sides, isSame, replaces } of fresh) {
    if (replaces) await forgetVerdict(world, sides);
    await saveVerdict(world, sides, isSame);
  }
  return { remarks: remarksOn(unknown) };
}

async function endsOf(ends: Ends, { sides }: Verdict): Promise<End[] | undefined> {
  const [a, b] = [await ends.endOf(sides[0]), await ends.endOf(sides[1])];
  return a && b && [a, b].sort((one, other) => (JSON.stringify(one) < JSON.stringify(other) ? -1 : 1));
}

/** An answer on a product or a watch that is gone is left out. */
export async function linkEntries(world: World): Promise<object[]> {
  const { all } = await Verdicts.of(world);
  if (!all.length) return [];
  const [ends, byPair] = [await Ends.of(world), new Map<string, object>()];
  for (const verdict of all.toSorted((a, b) => a.atMs - b.atMs)) {
    const pair = await endsOf(ends, verdict);
    if (pair) byPair.set(JSON.stringify(pair), { [verdict.isSame ? "same" : "different"]: pair });
  }
  return [...byPair.keys()].sort().map((pair) => byPair.get(pair) as object);
}
