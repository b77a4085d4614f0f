import { rollUp } from "../alerts/roll-up.ts";
import { commit } from "../checking/commit/commit.ts";
import { healthyOutcome } from "../checking/healthy.ts";
import { readTarget } from "../checking/read/read-target.ts";
import { InputError } from "../errors.ts";
import { finishedTarget } from "../history/rows.ts";
import { isOfTerms } from "../model/check.ts";
import { beginsNewTerms, SIGNED_OUT } from "../model/terms.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { traitsOf } from "../readers/traits.ts";
import { rowIdOf, targetIdOf } from "../store/history-records.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { eachJob } from "../store/jobs.ts";
import { quoted } from "../text.ts";
import { titleOfRow } from "../values/roles.ts";
import { type Example, type Row, textOf, type Value } from "../values/value.ts";
import { type ExplainedValue, explainValue, isSameValue } from "./explain-value.ts";
import { applyTeaching, openTarget, type Proposal, proposeTeaching } from "./teach.ts";

/** An owner's word on one value of one row. */
export interface Settlement {
  ref: string;
  field: string;
  /** The text of an amount that its page showed, or of the value that was read there. */
  text: string;
  /** They have seen what else it alters. */
  isConfirmed?: boolean | undefined;
}

/** A value that would be read otherwise, though it was not what was asked about. */
export interface Alteration {
  title: string;
  before: string;
  after: string;
}

const OUTDATED = "The page has changed since it was last checked. Check it now, and look again.";

/** Why no word on its value would settle it, if none would. */
export function whyUnsettled({ isFollowed, doubt }: ExplainedValue): string | undefined {
  if (isFollowed) return "It comes from the row's own page. Name the value that you mean among those taken from there.";
  if (doubt?.reason?.rule === SIGNED_OUT)
    return "A guest's prices are never accepted. Sign in again, or take the login away.";
  return undefined;
}

/**
 * Has the watch read a value as its owner says, from now on. The page is fetched again, and nothing is stored unless it
 * still gives that value. Unless it `isConfirmed`, nothing is stored either if sure values would alter: those are returned.
 */
export async function settleValue(world: World, watch: Watch, settlement: Settlement): Promise<Alteration[]> {
  const { ref, field, text, isConfirmed } = settlement;
  const shown = await explainValue(world, watch, settlement);
  if (!shown) throw new InputError("That row is no longer listed.");
  const refusal = whyUnsettled(shown);
  if (refusal) throw new InputError(refusal);
  const amounts = shown.explanation?.amounts.map(({ money }) => money) ?? [];
  const meant = [shown.read, ...amounts].find((one) => one !== undefined && textOf(one) === text);
  if (meant === undefined) throw new InputError(OUTDATED);
  const isAsRead = isSameValue(meant, shown.read);
  if (isAsRead && !shown.doubt) return [];
  const proposal = await proposalFor(world, watch, settlement, shown, isAsRead);
  const own = proposal.rows.find(({ id }) => id === rowIdOf(ref));
  if (!own || !isSameValue(own.row[field], meant))
    throw new InputError(
      isAsRead ? OUTDATED : `wrapwatch could not learn to read ${quoted(text)} there, or the page has changed.`,
    );
  const altered = isAsRead ? [] : alteredBy(proposal, field, !shown.doubt);
  if (altered.length && !isConfirmed)
    return altered.map(({ row, after }) => ({
      title: titleOfRow(row),
      before: textOf(row[field]),
      after: textOf(after),
    }));
  await applyTeaching(world, proposal);
  return [];
}

/** Accepting holds for one page. An example holds for all, so it is tried first where others are in doubt too. */
async function proposalFor(
  world: World,
  watch: Watch,
  { ref, field, text }: Settlement,
  { url, row, doubt }: ExplainedValue,
  isAsRead: boolean,
): Promise<Proposal> {
  const names = traitsOf(watch).taughtWith === "price" ? [] : watch.key;
  const example: Example = { ...Object.fromEntries(names.map((name) => [name, textOf(row[name])])), [field]: text };
  const teach = (): Promise<Proposal> => proposeTeaching(world, watch.name, { url, examples: [example], notRows: [] });
  if (!isAsRead) return teach();
  const isShared = !isOfTerms(doubt?.reason?.rule) && (await isInDoubtElsewhere(world, watch, targetIdOf(ref)));
  const taught = isShared ? await teach().catch(unlessInput) : undefined;
  return taught && !alteredBy(taught, field).length
    ? taught
    : proposeTeaching(world, watch.name, { url, examples: [], notRows: [], accept: true });
}

const unlessInput = (error: unknown): Promise<undefined> =>
  error instanceof InputError ? Promise.resolve(undefined) : Promise.reject(error);

async function isInDoubtElsewhere({ table }: World, watch: Watch, targetId: string): Promise<boolean> {
  for await (const { id, data } of eachJob(table, watch))
    if (id !== targetId && data.last?.status === "partial") return true;
  return false;
}

/** The rows whose value would be another. Those that are unsure count only if their owner does not expect that. */
function alteredBy(
  { context, rows }: Proposal,
  field: string,
  countsUnsure = false,
): { row: Row; after: Value | undefined }[] {
  const now = new Map(rows.map(({ id, row }) => [id, row[field]]));
  return (context.snapshot?.rows ?? [])
    .filter(({ id, row, unsure }) => (countsUnsure || !unsure) && !isSameValue(row[field], now.get(id)))
    .map(({ id, row }) => ({ row, after: now.get(id) }));
}

const MOST_ACCEPTED = 25;

export interface AcceptedTerms {
  /** False if its page had gone back to the old ones. */
  isNew: boolean;
  /** The watch's other pages that have switched alike, and are still to follow. */
  left: number;
}

/** Accepts the terms that a row's page has switched to, there and on some other pages that have switched alike. */
export async function acceptTerms(world: World, watch: Watch, ref: string): Promise<AcceptedTerms> {
  const target = await finishedTarget(world, watch, targetIdOf(ref));
  const rule = target?.last?.status === "partial" && target.last.reasons.find((one) => isOfTerms(one.rule))?.rule;
  if (!target || !rule) throw new InputError("Its page is not on other terms any more.");
  const isNew = await checkOnNewTerms(world, watch, target.url);
  const alike: string[] = [];
  for await (const { data } of eachJob(world.table, watch))
    if (isNew && data.last?.status === "partial" && data.last.reasons.some((one) => one.rule === rule))
      alike.push(data.url);
  let left = alike.length;
  for (const url of alike.slice(0, MOST_ACCEPTED))
    if ((await checkOnNewTerms(world, watch, url).catch(unlessInput)) !== undefined) left--;
  await rollUp(world, watch.id);
  return { isNew, left };
}

/** Does at once what a check does after a week. The page has not been seen, so it must still pass the health test. */
async function checkOnNewTerms(world: World, watch: Watch, url: string): Promise<boolean> {
  const { source, context, record } = await openTarget(world, watch.name, url);
  const read = await readTarget(source, context, { accepts: "terms" });
  if (read.end !== "read") {
    const why = read.end === "failed" ? read.finding.reason.evidence : "It is gone.";
    throw new InputError(`The page cannot be read on those terms. ${why}`);
  }
  const outcome = await healthyOutcome(world, read.list, context);
  await source.archive();
  const moved = await commit(world, context.watch, record, outcome);
  if (!moved) throw new InputError("The page was checked or edited meanwhile. Try again.");
  await wakeHostsOf(world, [moved]);
  return beginsNewTerms(outcome);
}
