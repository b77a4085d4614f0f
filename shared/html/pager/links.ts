import type { Page, PageNode } from "../page.ts";
import { type Cue, cueOf, isDisabled, isInside, targetOf, writtenLink } from "./controls.ts";
import {
  type CounterMove,
  changedParameters,
  counterKind,
  isPaging,
  leadsBack,
  moveBetween,
  movesCursor,
  type PageAddress,
} from "./counters.ts";
import { OTHER_WIDGET_MARK, PAGE_PREFIX, PAGER_MARK } from "./words.ts";

/** A link that may lead to the next page, and the weight of what says so. */
export interface NextLink {
  node: PageNode;
  target: PageAddress;
  weight: number;
}

interface Link {
  node: PageNode;
  target: PageAddress;
  step: CounterMove | undefined;
  cue: Cue | undefined;
}

const CUE_WEIGHTS: Record<Cue, number> = { rel: 4, next: 3, more: 2, mark: 2, arrow: 1 };
const COUNTER_WEIGHT = 2;
const MAX_LABEL_LENGTH = 50;

/** The links that lead on by their label, their address or both. */
export function forwardLinks(page: Page, here: PageAddress): NextLink[] {
  const leads: NextLink[] = [];
  const mayCount = countingPattern(here);
  for (const node of page.nodes) {
    if (node.tag !== "a" && node.tag !== "link" && node.tag !== "button") continue;
    const written = writtenLink(node);
    if (!written) continue;
    const cue = cueOf(page, node);
    if (!cue && !(node.tag === "a" && node.end - node.start <= MAX_LABEL_LENGTH && mayCount.test(written))) continue;
    const target = targetOf(page, node);
    if (!target || target.key === here.key || leadsBack(here, target) || isDisabled(node)) continue;
    const weight = weigh({ node, target, cue, step: moveBetween(here, target) }, here);
    if (weight > 0) leads.push({ node, target, weight });
  }
  return leads;
}

/** Matches every link that may count on from this address, and spares the others the cost of being parsed. */
function countingPattern(here: PageAddress): RegExp {
  const pages = [...here.counters.values()].filter(({ kind }) => kind === "page").map(({ value }) => value + 1);
  const number = `(?:${[2, ...pages].join("|")})(?![\\da-z])(?<=${PAGE_PREFIX}\\d+)`;
  return new RegExp(`${number}|(?:offset|start|skip)[\\w%\\]]{0,10}[-=/:,]?\\d`, "i");
}

function weigh(link: Link, here: PageAddress): number {
  const counted = countsOn(link) ? COUNTER_WEIGHT : 0;
  return counted + (link.cue && (counted || bearsOutCue(link, here)) ? CUE_WEIGHTS[link.cue] : 0);
}

const isByOne = ({ from, to }: CounterMove): boolean => to === (from ?? 1) + 1;

/** Whether the address alone shows the link to be the next page. */
function countsOn({ node, step }: Link): boolean {
  if (!step || !(step.alone || (step.samePath && isInside(node, PAGER_MARK, 4)))) return false;
  // `p` is also a common name for the id of a post or a product.
  if (step.kind === "page") return isByOne(step) && (step.name !== "p" || step.to < 100);
  const isYear = step.from === undefined && step.to >= 1900;
  return step.kind === "offset" && step.to > (step.from ?? 1) && !isYear;
}

/** Whether the address fits a label that says "next", which it may also say of an article, a month or a picture. */
function bearsOutCue({ node, target, step, cue }: Link, here: PageAddress): boolean {
  const isPlain = cue === "rel" || cue === "next";
  if (step && isPaging(step)) {
    if (isPlain) return true;
    // An arrow may lead to the last page, and "more" to another list.
    const isNear = step.kind === "offset" || step.to <= (step.from ?? 1) + 1;
    return isNear && (step.samePath || isInside(node, PAGER_MARK, 4));
  }
  if (isInside(node, OTHER_WIDGET_MARK, 4)) return false;
  if (movesCursor(here, target)) return true;
  const isInPager = isInside(node, PAGER_MARK, 4);
  if (step?.kind === "unknown" && step.samePath && step.to > (step.from ?? 0)) {
    const isYearOrId = step.from !== undefined && step.from >= 1000 && isByOne(step);
    return !isYearOrId && (isPlain || isInPager || (step.alone && isByOne(step)));
  }
  if (step?.samePath && step.kind === "unknown" && step.to < 1000) return false;
  if (here.path !== target.path) return cue === "rel" && target.path.startsWith(`${here.path}/`) && here.path !== "";
  const changed = changedParameters(here, target).filter((name) => target.parameters.has(name));
  return (isPlain || isInPager) && changed.some((name) => counterKind(name) !== "other");
}
