import { z } from "zod";
import type { Watch, World } from "../../../shared/app/basics.ts";
import { addressesOf, originsWithCookies, restorableColumns } from "../../../shared/app/edit.ts";
import { columnsOf, shapeOf, traitsOf, watchNamed, wrapperOf } from "../../../shared/app/history.ts";
import { typedOf } from "../../../shared/app/settings.ts";
import { allowSignIn } from "../../../shared/app/sign-in.ts";
import * as use from "../../../shared/app/use-cases/all.ts";
import { OneWatch, SignIn, StoredSettings } from "../../../shared/app/use-cases/inputs.ts";
import { Count, Field, fieldsOf, Texts } from "../../../shared/app/use-cases/shapes.ts";
import { type UseCase, useCase } from "../../../shared/app/use-cases/use-case.ts";
import { Editing } from "../../../shared/app/use-cases/watches.ts";
import { CheckRun } from "../views/check-runs.ts";
import { CheckFeed, checkFeed } from "../views/feeds.ts";
import { Roles, rolesOf } from "../views/roles.ts";
import { ListedWatch, type RowCache, WatchPage } from "../views/row-cache.ts";
import { PAGING, SEARCH } from "./parameters.ts";
import { onScreen, type Routes } from "./route.ts";

const WatchDetail = ListedWatch.extend({
  ...{ fields: z.array(Field), key: Texts, roles: Roles, wrapperVersion: Count, settings: StoredSettings },
}).meta({ id: "WatchDetail" });

/** It reads every page's record, so it is asked for apart. */
const WatchSetup = z.object({
  urls: Texts,
  followed: Texts.describe("The fields that come from each row's own page."),
  quiet: Texts.describe("The fields that were taken to tick by themselves, and are not reported."),
  hasOwnColumns: z.boolean().describe("Its columns can be renamed and dropped, and its key chosen."),
  isList: z.boolean(),
  restorable: Texts.describe("Dropped columns that can be read again."),
  hasCookies: z.boolean().describe("It holds cookies that a browser gave."),
});

export type WatchDetail = z.output<typeof WatchDetail>;
export type WatchSetup = z.output<typeof WatchSetup>;
export type WatchEdit = Omit<z.output<typeof Editing>, "watch">;

/** One that needs nothing but its watch. */
const ofWatch = <Out extends z.ZodType>(
  summary: string,
  output: Out,
  run: (watch: Watch) => Promise<z.output<Out>>,
): UseCase =>
  useCase({
    summary,
    input: OneWatch,
    output,
    run: async ({ world }, { watch }) => run(await watchNamed(world.table, watch)),
  });

export function watchRoutes(cache: RowCache): Routes {
  const list = useCase({
    summary: "List and search the watches, failing ones first",
    input: z.strictObject(SEARCH),
    output: WatchPage,
    run: (_, query) => cache.watches(query),
  });
  const get = ofWatch("Get a watch's health, fields and settings", WatchDetail, (watch) => detailOf(cache, watch));
  const setup = ofWatch("Get a watch's addresses, and what of it can be edited", WatchSetup, (watch) =>
    setupOf(cache.world, watch),
  );
  const edit = useCase({
    ...{ summary: use.edit.summary, input: Editing, output: WatchDetail },
    async run(session, input) {
      const watch = await watchNamed(cache.world.table, (await use.edit.run(session, input)).name);
      cache.forget(watch);
      return detailOf(cache, watch);
    },
  });
  return onScreen({
    listWatches: { at: "GET /watches", does: list },
    getWatch: { at: "GET /watches/{watch}", does: get },
    edit: { at: "PATCH /watches/{watch}", does: edit },
    remove: { at: "DELETE /watches/{watch}", does: use.remove },
    getSetup: { at: "GET /watches/{watch}/setup", does: setup },
  });
}

const WithRun = z.object({ run: CheckRun.nullable() });

const listChecks = useCase({
  summary: "List a watch's checks that found news or failed, newest first",
  input: OneWatch.extend(PAGING),
  output: CheckFeed,
  run: async ({ world }, { watch, ...paging }) => checkFeed(world, await watchNamed(world.table, watch), paging),
});

export function checkRoutes({ world, runs }: RowCache): Routes {
  const start = useCase({
    summary: "Start a check of a watch, and answer at once",
    input: OneWatch.extend({ signIn: SignIn }),
    output: WithRun,
    async run(_, { watch: name, signIn }) {
      if (signIn) await allowSignIn(world, name);
      const watch = await watchNamed(world.table, name);
      runs.start(watch);
      return { run: runs.of(watch) };
    },
  });
  const get = ofWatch("See how the check that was last started is going", WithRun, async (watch) => ({
    run: runs.of(watch),
  }));
  return onScreen({
    listChecks: { at: "GET /watches/{watch}/checks", does: listChecks },
    startCheck: { at: "POST /watches/{watch}/check", does: start, status: 202 },
    getStartedCheck: { at: "GET /watches/{watch}/check", does: get },
  });
}

async function detailOf(cache: RowCache, watch: Watch): Promise<WatchDetail> {
  const columns = await columnsOf(cache.world, watch);
  const { key, wrapperVersion, settings } = watch;
  return {
    ...(await cache.watch(watch)),
    ...{ fields: fieldsOf(columns), key, roles: rolesOf(watch, columns), wrapperVersion, settings: typedOf(settings) },
  };
}

async function setupOf(world: World, watch: Watch): Promise<WatchSetup> {
  const { isList, kind } = shapeOf(watch, await wrapperOf(world, watch));
  return {
    urls: await addressesOf(world, watch),
    followed: watch.follow?.fields.map(({ name }) => name) ?? [],
    quiet: (await columnsOf(world, watch)).filter(({ quiet }) => quiet).map(({ name }) => name),
    hasOwnColumns: !!traitsOf(watch).memoryByField,
    isList: isList && kind !== "text",
    restorable: await restorableColumns(world, watch),
    hasCookies: (await originsWithCookies(world, watch)).size > 0,
  };
}
