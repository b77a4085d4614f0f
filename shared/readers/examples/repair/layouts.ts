import { buildOf } from "../../../html/outline.ts";
import type { Page } from "../../../html/page.ts";
import { lineage, type PageNode, TEXT } from "../../../html/page.ts";
import { gridAround } from "../../../html/tables.ts";
import { maxBy, median, overlap, spread } from "../../../lists.ts";
import type { Row } from "../../../values/value.ts";
import { newSkeleton, recordAt } from "../contexts/spots.ts";
import { couldBeRow } from "../health/likeness.ts";
import { sightingsOf } from "../health/presence.ts";
import type { Holders } from "../health/similar-lists.ts";
import type { Known, View } from "../health/view.ts";
import { runsIn } from "../match/lists.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import type { HeldRecords } from "./seek-values.ts";

/** Children of the lists that are built alike. */
interface Kind {
  paths: Set<string>;
  members: PageNode[];
  /** They hold known rows, and not only now and then, as the second line of a record may. */
  isKnown: boolean;
}

const MOST_RECORDS = 150;
const MOST_KINDS = 60;
const ALIKE = 0.4;

/** Sorts the children of the lists into layouts of record, each with the known rows that its records hold. */
export function layoutsAround(page: Page, holders: Holders, wrapper: Wrapper, known: Known): HeldRecords[] {
  const lists = new Set([...holders.keys()].map(({ parent }) => parent as PageNode));
  const children = [...lists]
    .flatMap((list) => list.children)
    .filter(
      (node) => node.tag !== TEXT && node.end > node.start && gridAround(page, node)?.headersOf.has(node) !== false,
    );
  const kinds = kindsOf(children, holders);
  const holding = kinds.filter(({ isKnown }) => isKnown).sort((a, b) => b.members.length - a.members.length);
  const runs = runsOf(holding);
  const inRuns = new Set([...runs.values()].flatMap(({ children }) => children));
  const layouts = holding.map(({ members }) =>
    heldFrom(
      page,
      members.map((node) => [runs.get(node) ?? node, holders.get(node)]),
    ),
  );
  // Rows that are new, in a layout that is new, are known only by standing in the list and looking the part.
  const unmatched = kinds
    .filter((kind) => !kind.isKnown)
    .map(({ members }) => {
      const fresh = members.filter(
        (node) =>
          !inRuns.has(node) && !known.memory.leftOut.includes(buildOf(node)) && node.lastOrder - node.order < 3000,
      );
      return new Map(
        [
          ...heldFrom(
            page,
            fresh.map((node) => [node, undefined]),
          ),
        ].filter(([record]) => couldBeRow(record, wrapper, known)),
      );
    });
  return [...layouts, ...unmatched.filter(({ size }) => size > 0)];
}

/** Elements that hold no known row, by layout. */
export function kindsHeld(page: Page, roots: PageNode[]): HeldRecords[] {
  return kindsOf(roots, new Map()).map(({ members }) =>
    heldFrom(
      page,
      members.map((node) => [node, undefined]),
    ),
  );
}

/** For rows that are lines between `br` tags, and have no element for a list to be found by. */
export function linesHeld({ page, layout }: View, known: Known): HeldRecords {
  const sightings = spread(known.rows, MOST_RECORDS).flatMap((row) =>
    sightingsOf(page, row, layout.key).map((node) => ({ row, node })),
  );
  const parted = sightings.map(({ node }) =>
    lineage(node).find(({ children }) => children.filter(({ tag }) => tag === "br").length > 1),
  );
  const list = maxBy(new Set(parted), (node) => (node ? parted.filter((other) => other === node).length : 0));
  const lines = list ? runsIn(page, list, { tag: "br", marks: [], run: { by: "element", tag: "br", times: 1 } }) : [];
  return heldFrom(
    page,
    lines.map((line) => [line, sightings.find(({ node }) => line.contains(node))?.row]),
  );
}

function heldFrom(page: Page, entries: [PageNode, Row | undefined][]): HeldRecords {
  const skeleton = newSkeleton();
  const sample = new Set([
    ...spread(
      entries.filter(([, row]) => row),
      MOST_RECORDS,
    ),
    ...spread(entries, MOST_RECORDS / 2),
  ]);
  return new Map([...sample].map(([root, row]) => [recordAt(page, root, skeleton), row]));
}

function kindsOf(nodes: PageNode[], holders: Holders): Kind[] {
  const kinds: Kind[] = [];
  for (const node of [...nodes.filter((one) => holders.has(one)), ...nodes.filter((one) => !holders.has(one))]) {
    const paths = pathsIn(node);
    const kind = kinds.find((one) => overlap(one.paths, paths) >= ALIKE);
    if (kind) kind.members.push(node);
    else if (kinds.length < MOST_KINDS) kinds.push({ paths, members: [node], isKnown: holders.has(node) });
  }
  const most = Math.max(
    ...kinds.map(({ members }) => members.filter((node) => holders.has(node)).length / members.length),
  );
  for (const kind of kinds) {
    kind.members.sort((a, b) => a.order - b.order);
    kind.isKnown &&=
      kind.members.filter((node) => holders.has(node)).length / kind.members.length >= 0.25 * most || kind === kinds[0];
  }
  return kinds;
}

/** The tag paths of an element's text, each numbered where it repeats, so that three cells differ from six. */
function pathsIn(root: PageNode): Set<string> {
  const paths = new Set<string>();
  const counts = new Map<string, number>();
  const visit = (node: PageNode, path: string): void => {
    if (node.end === node.start || paths.size > 200) return;
    const own = `${path}>${node.tag}`;
    const name = `${own}.${node.attribute("class")?.trim().split(/\s/, 1)[0] ?? ""}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    if (node !== root && (counts.get(name) as number) <= 8) paths.add(`${name} ${counts.get(name)}`);
    for (const child of node.children) if (child.tag !== TEXT) visit(child, own);
  };
  visit(root, "");
  return paths.size ? paths : new Set([root.tag]);
}

/** Where siblings of another kind follow, or lead, most members, as `dd` follows `dt`, they belong to their records. */
function runsOf(kinds: Kind[]): Map<PageNode, PageNode> {
  const taken = new Set(kinds.flatMap(({ members }) => members));
  const runs = new Map<PageNode, PageNode>();
  const beside = (node: PageNode, step: number): PageNode[] => {
    const siblings = node.parent?.children ?? [];
    const near =
      step > 0
        ? siblings.slice(node.index + 1, node.index + 9)
        : siblings.slice(Math.max(0, node.index - 8), node.index).reverse();
    const stop = near.findIndex((sibling) => taken.has(sibling));
    return near.slice(0, stop < 0 ? undefined : stop).filter(({ start, end }) => end > start);
  };
  for (const step of [1, -1]) {
    for (const { members } of kinds.filter(
      (kind) => kind.members.length > 1 && !kind.members.some((node) => runs.has(node)),
    )) {
      const withRun = (way: number): number => members.filter((node) => beside(node, way).length > 0).length;
      if (withRun(step) < Math.max(0.8 * members.length, withRun(-step))) continue;
      const size = median(members.map((node) => beside(node, step).length));
      for (const node of members) {
        const run = [node, ...beside(node, step).slice(0, size)].sort((a, b) => a.index - b.index);
        const [first, last, list] = [run[0], run.at(-1), node.parent] as [PageNode, PageNode, PageNode];
        if (first !== last)
          runs.set(node, list.part(list.children.slice(first.index, last.index + 1), first.start, last.end));
        for (const member of run) taken.add(member);
      }
    }
  }
  return runs;
}
