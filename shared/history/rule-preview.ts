import { LONGEST_WAIT_MS } from "../alerts/awaited.ts";
import { calmMsOf, judge, rulesOf } from "../alerts/decide.ts";
import { anySettled, type Findings, type RuleMarks } from "../alerts/rules/apply.ts";
import { pastsOf } from "../alerts/rules/past.ts";
import type { Rule, RuleFields } from "../alerts/rules/rule.ts";
import { groupedBy } from "../lists.ts";
import type { Change, Check } from "../model/check.ts";
import { inColumns } from "../model/columns.ts";
import type { DatedLine } from "../model/message.ts";
import { nextRunMs } from "../model/schedule.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import type { Difference } from "../rows/diff.ts";
import { checksOf, historyOf } from "../store/addresses.ts";
import { archiveOf, ifSwept } from "../store/archive.ts";
import { OBSERVATION, refOf, rowIdOf, type StoredObservation, targetIdOf } from "../store/history-records.ts";
import { all, read } from "../store/table.ts";
import { collect } from "../streams.ts";
import { isoOf } from "../time.ts";
import type { Row } from "../values/value.ts";
import { changesIn, partsOfChange } from "./changes.ts";
import { idsWithin } from "./period.ts";
import { listedRows } from "./rows.ts";

// What a watch's rules would have told: its stored changes go through what judges a check, one check after another.

/** So many of the latest changes are gone through. */
const MOST_REPLAYED = 50_000;

export interface Replayed {
  /** The time from which changes were gone through. It is later than was asked if there are too many. */
  sinceMs: number;
  lines: DatedLine[];
  /** Rows that a full message had no room for. */
  more: number;
}

export async function replayRules(world: World, watch: Watch, fields: RuleFields, sinceMs: number): Promise<Replayed> {
  const { rules } = rulesOf(world, watch, fields);
  const { changes, isCut } = await latestChanges(world, watch, sinceMs);
  const listed = rules.some(({ phrase }) => phrase) ? await collect(listedRows(world, watch)) : [];
  const rowsByTarget = groupedBy(listed, ({ ref }) => targetIdOf(ref));
  const fromMs = isCut && changes[0] ? Date.parse(changes[0].at) : sinceMs;
  const replayed: Replayed = { sinceMs: fromMs, lines: [], more: 0 };
  for (const [targetId, own] of groupedBy(changes, ({ id }) => targetIdOf(partsOfChange(id)?.ref ?? ""))) {
    const rows = new Map((rowsByTarget.get(targetId) ?? []).map(({ ref, row }) => [rowIdOf(ref), row]));
    await new TargetReplay({ world, watch, fields, rules, replayed }, targetId, own, rows).run();
  }
  return replayed;
}

async function latestChanges(
  world: World,
  watch: Watch,
  sinceMs: number,
): Promise<{ changes: Change[]; isCut: boolean }> {
  let [changes, count]: [Change[], number] = [[], 0];
  for await (const change of changesIn(world, watch, { sinceMs })) {
    count++;
    if (changes.push(change) >= 2 * MOST_REPLAYED) changes = changes.slice(-MOST_REPLAYED);
  }
  return { changes: changes.slice(-MOST_REPLAYED), isCut: count > MOST_REPLAYED };
}

interface Context {
  world: World;
  watch: Watch;
  fields: RuleFields;
  rules: Rule[];
  replayed: Replayed;
}

/** One page's checks. Rules remember nothing from one page to another. */
class TargetReplay {
  private marks: Record<string, RuleMarks> = {};
  private rows: Map<string, Row | null>;
  private readonly changedAtMs = new Map<string, number>();

  /** `current` is needed only for phrases, which are looked for in the rows that did not change too. */
  constructor(
    private readonly context: Context,
    private readonly targetId: string,
    private readonly changes: Change[],
    current: Map<string, Row>,
  ) {
    this.rows = new Map(current);
    for (const { rowId, before } of changes.toReversed()) this.rows.set(rowId, before);
  }

  async run(): Promise<void> {
    let lastMs = 0;
    for (const [checkId, changes] of groupedBy(this.changes, ({ id }) => partsOfChange(id)?.checkId ?? "")) {
      const atMs = Date.parse((changes[0] as Change).at);
      await this.quietChecks(lastMs, atMs);
      const differences: Difference[] = [];
      for (const change of changes) differences.push(await this.asJudged(change, atMs));
      await this.check(differences, atMs, checkId);
      lastMs = atMs;
    }
    await this.quietChecks(lastMs, this.context.world.clock.nowMs());
  }

  /** These left no record. They matter only while a row that went back and forth is held. */
  private async quietChecks(fromMs: number, untilMs: number): Promise<void> {
    const isDue = (atMs: number): boolean => Object.values(this.marks).some((marks) => anySettled(marks, atMs));
    for (let atMs = fromMs; isDue(untilMs); ) {
      atMs = nextRunMs(this.context.watch.settings, atMs);
      if (atMs >= untilMs) return;
      if (isDue(atMs)) await this.check([], atMs);
    }
  }

  /** A new row is judged with the fields of its own page, and rules forget a row whose terms have changed. */
  private async asJudged(change: Change, atMs: number): Promise<Difference> {
    const { rowId, kind } = change;
    const lastMs = this.changedAtMs.get(rowId);
    this.changedAtMs.set(rowId, atMs);
    const isRemembered = Object.values(this.marks).some((marks) => marks[rowId]?.anchor);
    if (isRemembered && (await this.observations(rowId, lastMs, atMs)).some(({ isNewTerms }) => isNewTerms))
      for (const marks of Object.values(this.marks)) delete marks[rowId];
    if (kind !== "added" || !this.context.watch.follow) return change;
    const whole = (await this.observations(rowId, atMs, atMs + LONGEST_WAIT_MS)).find(({ ownPage }) => ownPage);
    return { ...change, after: whole?.row ?? change.after };
  }

  private async observations(
    rowId: string,
    sinceMs: number | undefined,
    untilMs: number,
  ): Promise<StoredObservation[]> {
    const { world, watch } = this.context;
    const between = idsWithin({ sinceMs, untilMs }, `${OBSERVATION}${refOf(this.targetId, rowId)}-`);
    return (await all<StoredObservation>(world.table, historyOf(watch.id), { between })).map(({ data }) =>
      inColumns(watch, data),
    );
  }

  private async check(differences: Difference[], atMs: number, checkId?: string): Promise<void> {
    const { world, watch, fields, rules, replayed } = this.context;
    const earlier = rules.some(({ phrase }) => phrase) ? this.tracked() : undefined;
    for (const { rowId, after } of differences) this.rows.set(rowId, after);
    if (earlier && checkId) await this.takeSnapshot(checkId);
    const ends = Object.fromEntries(differences.map(({ rowId }) => [rowId, atMs]));
    const pasts = await pastsOf(world.table, watch, this.targetId, rules, differences, ends);
    const findings = { differences, rows: this.tracked(), earlier, pasts, atMs, calmMs: calmMsOf(watch, atMs) };
    const origin = { ...fields, watch: watch.name, url: (this.changes[0] as Change).url };
    const { marks, news } = judge(rules, this.marks, () => findings, origin);
    this.marks = marks;
    replayed.lines.push(...news.lines.map((line) => ({ ...line, at: isoOf(atMs) })));
    replayed.more += news.more;
  }

  /** Changes do not say where on the page a row stood. The latest checks' snapshots are kept, and do. */
  private async takeSnapshot(checkId: string): Promise<void> {
    const { world, watch } = this.context;
    const check = await read<Check>(world.table, { partition: checksOf(watch.id), id: checkId });
    const snapshot = await archiveOf(world, watch).snapshot(check?.data.snapshot).catch(ifSwept);
    if (snapshot) this.rows = new Map(snapshot.rows.map(({ id, row }) => [id, row]));
  }

  private tracked(): Findings["rows"] {
    return [...this.rows].flatMap(([id, row]) => (row ? { id, row } : []));
  }
}
