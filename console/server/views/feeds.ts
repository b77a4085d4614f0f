import { z } from "zod";
import { worded } from "../../../shared/app/alerts.ts";
import { type Change, type Field, isoOf, type Watch, type World } from "../../../shared/app/basics.ts";
import {
  type ChangeFilter,
  changePage,
  columnsOf,
  partsOfChange,
  recentChecks,
  titleOfChange,
} from "../../../shared/app/history.ts";
import { ChangeKind, Count, Note, Row, Status, Time } from "../../../shared/app/use-cases/shapes.ts";
import { CONSOLE } from "../http/wording.ts";
import { ToldMoves, toldMoves } from "./moves.ts";
import { rolesOf } from "./roles.ts";

export interface Paging {
  limit: number;
  /** From the page before. */
  cursor?: string | undefined;
}

const ToldChange = ToldMoves.extend({
  ...{ id: z.string(), at: Time, kind: ChangeKind, key: z.string(), url: z.string() },
  ...{ before: Row.nullable(), after: Row.nullable(), watch: z.string(), ref: z.string(), title: z.string() },
  figure: Note.describe("The field that its watch's charts show."),
  isProse: z.boolean().describe("Its row is a block of a running text."),
}).meta({ id: "Change" });

const ToldCheck = z
  .object({
    ...{ id: z.string(), at: Time, url: z.string(), status: Status, reason: Note, wrapperVersion: Count },
    ...{ rows: Count, added: Count, removed: Count, changed: Count },
  })
  .meta({ id: "Check" });

const Cursor = Note.describe("To pass back for the next page. Null on the last.");

export const ChangeFeed = z.object({ changes: z.array(ToldChange), cursor: Cursor });
export const CheckFeed = z.object({ checks: z.array(ToldCheck), cursor: Cursor });

export type ToldChange = z.output<typeof ToldChange>;
export type ToldCheck = z.output<typeof ToldCheck>;
export type ChangeFeed = z.output<typeof ChangeFeed>;
export type CheckFeed = z.output<typeof CheckFeed>;

/** Newest first. */
export async function changeFeed(
  world: World,
  watches: Watch[],
  filter: ChangeFilter,
  paging: Paging,
): Promise<ChangeFeed> {
  const page = await changePage(world, watches, filter, paging);
  const fields = new Map<Watch, Field[]>();
  for (const { watch } of page.changes) if (!fields.has(watch)) fields.set(watch, await columnsOf(world, watch));
  return { ...page, changes: page.changes.map(({ watch, change }) => told(change, watch, fields.get(watch) ?? [])) };
}

function told(change: Change, watch: Watch, fields: Field[]): ToldChange {
  const { id, at, kind, key, url, before, after } = change;
  const [ref, title] = [partsOfChange(id)?.ref ?? "", titleOfChange(change, fields) || key];
  const [{ figure }, moves] = [rolesOf(watch, fields), toldMoves(before, after, fields)];
  return {
    id,
    at,
    kind,
    key,
    url,
    before,
    after,
    watch: watch.name,
    ref,
    title,
    figure,
    isProse: !!fields[0]?.prose,
    ...moves,
  };
}

/** The checks that found a change, failed or recovered, newest first. */
export async function checkFeed(world: World, watch: Watch, { limit, cursor }: Paging): Promise<CheckFeed> {
  const items = await recentChecks(world, watch, limit + 1, cursor);
  const checks = items.slice(0, limit).map((data) => {
    const { id, atMs, url, status, reason, wrapperVersion, rows, added, removed, changed } = worded(CONSOLE, data);
    return { id, at: isoOf(atMs), url, status, reason, wrapperVersion, rows, added, removed, changed };
  });
  return { checks, cursor: items.length > limit ? (checks.at(-1)?.id ?? null) : null };
}
