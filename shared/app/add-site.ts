import { summarise } from "../alerts/summary.ts";
import { checkAmounts, ruleFieldsOf } from "../alerts/validate.ts";
import type { Progress } from "../checking/check-now.ts";
import { checkPages, searchNow } from "../checking/check-site.ts";
import { paceWarningFor } from "../checking/pace.ts";
import { InputError, OptionError, PageError } from "../errors.ts";
import { finderFor, finderOf } from "../finders/finders.ts";
import { overviewOf, surveyOf } from "../history/overview.ts";
import { currentRows, unreadPages } from "../history/rows.ts";
import { hostOf } from "../model/address.ts";
import { listingInUse } from "../model/job.ts";
import { saysNothing } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { READERS, readerFor } from "../readers/readers.ts";
import { type Reason, reason } from "../reasons.ts";
import { wrapperOf } from "../store/archive.ts";
import { idIfNamed, readWatch, watchNamed } from "../store/watches.ts";
import type { Row } from "../values/value.ts";
import type { Added } from "./add.ts";
import { applyEdit, changesNothing, planEdit } from "./edit.ts";
import { removeWatch } from "./manage.ts";
import { createWatch, type FirstReading, type NewWatch, nameTaken } from "./new-watch.ts";

const PREVIEWED_ROWS = 10;

/** Stores a site's watch and searches it, which leaves its pages due. One that was interrupted is taken up again. */
export async function openSite(world: World, request: NewWatch, progress: Progress = {}): Promise<Watch> {
  const watch =
    (await interrupted(world, request)) ??
    (await createWatch(world, request, async () => untaughtReading(request))).watch;
  if (watch.site?.memory) return watch;
  const [check] = await searchNow(world, watch, progress);
  if (check?.status === "ok") return watchNamed(world.table, watch.name);
  await removeWatch(world, watch.name);
  const [why] = check?.reasons ?? [];
  throw new PageError(`${why?.evidence ?? "The site could not be searched."} Nothing was stored.`, why);
}

/** A site's pages are not known yet, so there is none to learn from. */
function untaughtReading({ teaching, key, settings, filed }: NewWatch): FirstReading {
  if (!saysNothing(teaching))
    throw new OptionError("sitemap", "reads offers, and takes no examples or columns. A price can be taught later.");
  finderOf({ finder: finderFor(settings) }).wants(settings);
  const reader = readerFor([], teaching);
  const wrapper = filed?.wrapper ?? READERS[reader].learn([], teaching);
  return { reader, key: key ?? READERS[reader].keyFor([], wrapper.fields), learned: { wrapper } };
}

/** A shop of this name that has not been read to its end. It gets the settings that are given now. */
async function interrupted(world: World, request: NewWatch): Promise<Watch | undefined> {
  const { name, urls, key, settings, cookies } = request;
  const id = await idIfNamed(world.table, name);
  if (!id) return undefined;
  const watch = await readWatch(world.table, id);
  const isSame = watch && watch.site?.url === urls[0] && String(watch.settings.match) === String(settings.match);
  if (!isSame || (watch.targetCount && !(await unreadPages(world, watch)))) throw nameTaken(name);
  untaughtReading(request);
  const plan = await planEdit(world, watch, { key, settings, cookies });
  return changesNothing(plan) ? watch : applyEdit(world, plan);
}

/** A shop's currency is known only once it has been read, which is too much work to throw away. */
async function unfitRuleOf(world: World, watch: Watch, rows: Row[]): Promise<Reason | undefined> {
  try {
    checkAmounts(watch.settings.when, ruleFieldsOf(watch, await wrapperOf(world, watch)), rows);
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return reason("rule-unfit", error.message, { do: "edit-rules", watch: watch.name });
  }
}

/** Opens a site and reads every product of it, from its catalogue or its page. Their rows are the baseline. */
export async function addSite(world: World, request: NewWatch, progress: Progress): Promise<Added> {
  const opened = await openSite(world, request, progress);
  const made = await checkPages(world, opened, ({ last }) => !last, progress);
  const watch = await watchNamed(world.table, opened.name);
  const { jobs, targets } = await overviewOf(world, watch);
  const checks = new Map([...made, ...jobs.flatMap(({ last }) => last ?? [])].map((check) => [check.targetId, check]));
  const survey = surveyOf(targets);
  const rows: Row[] = [];
  for await (const { row } of currentRows(world, watch)) if (rows.push(row) === PREVIEWED_ROWS) break;
  const host = hostOf(made[0]?.url ?? (request.urls[0] as string));
  const requests = targets.filter((target) => target.last?.rows && !listingInUse(watch, target)).length;
  return {
    watch,
    wrapper: await wrapperOf(world, watch),
    preview: { rows, leftOut: [], pages: survey.read },
    summary: summarise(watch, [...checks.values()]),
    unread: 0,
    pages: survey.read,
    survey,
    warning:
      (await unfitRuleOf(world, watch, rows)) ??
      (await paceWarningFor(world, watch.settings, new Map([[host, requests]]))),
  };
}
