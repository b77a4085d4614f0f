import { checkChannels } from "../alerts/validate.ts";
import { checkPages, checkSitemapsNow, type ShopProgress } from "../checking/shop/check-shop.ts";
import { type Survey, surveyOf } from "../checking/shop/survey.ts";
import { InputError, PageError } from "../errors.ts";
import { globMatcher } from "../finders/sitemaps/match.ts";
import { hostOf, type Target, type Watch } from "../model/records.ts";
import { type Summary, summarise } from "../model/summary.ts";
import type { World } from "../ports/world.ts";
import { saysNothing } from "../readers/examples/learn.ts";
import { UNTAUGHT } from "../readers/offers/wrapper/wrapper.ts";
import { paceWarningFor } from "../scheduling/pace.ts";
import { nameAddress, read, readWatch, targetRecordsOf, watchNamed } from "../store/table.ts";
import { discard, removeWatch } from "./manage.ts";
import { checkedOfferKey, type NewWatch, nameTaken, newWatchId, storeWatch, validated } from "./new-watch.ts";

export interface AddedShop {
  watch: Watch;
  summary: Summary;
  survey: Survey;
  /** Set when the host's pace cannot keep up with the schedule. */
  warning?: string | undefined;
}

/** Stores a shop and reads its sitemaps, which leaves its pages due. A shop that was interrupted is taken up again. */
export async function openShop(world: World, unchecked: NewWatch, progress: ShopProgress = {}): Promise<Watch> {
  const request = validated(unchecked);
  const watch = (await interrupted(world, request)) ?? (await storeShop(world, request));
  if (watch.shop?.terms) return watch;
  const [check] = await checkSitemapsNow(world, watch, progress);
  if (check?.status === "ok") return watchNamed(world.table, watch.name);
  await removeWatch(world, watch.name);
  throw new PageError(`${check?.reason ?? "The sitemaps could not be read."} Nothing was stored.`);
}

/** Opens a shop and reads every page of it. Their offers are the baseline. */
export async function addShop(world: World, request: NewWatch, progress: ShopProgress = {}): Promise<AddedShop> {
  const opened = await openShop(world, request, progress);
  const made = await checkPages(world, opened, ({ last }) => !last, progress);
  const watch = await watchNamed(world.table, opened.name);
  const checks = new Map(made.map((check) => [check.targetId, check]));
  const targets = await targetsIn(world, watch);
  for (const { id, last } of targets) if (last) checks.set(id, last);
  const survey = surveyOf(targets);
  const host = hostOf(made[0]?.url ?? (request.urls[0] as string));
  const warning = await paceWarningFor(world, watch, new Map([[host, survey.withOffers]]));
  return { watch, summary: summarise(watch, [...checks.values()]), survey, warning };
}

const targetsIn = async ({ table }: World, { id }: Watch): Promise<Target[]> =>
  (await targetRecordsOf(table, id)).map(({ data }) => data);

async function interrupted(world: World, { name, urls, settings }: NewWatch): Promise<Watch | undefined> {
  const id = (await read<string>(world.table, nameAddress(name)))?.data;
  if (!id) return undefined;
  const watch = await readWatch(world.table, id);
  const isSame =
    watch && watch.shop?.url === urls[0] && String(watch.sitemap?.match) === String(settings.sitemap?.match);
  const survey = isSame ? surveyOf(await targetsIn(world, watch)) : undefined;
  if (!survey || (survey.pages && survey.read === survey.pages)) throw nameTaken(name);
  return watch;
}

async function storeShop(world: World, request: NewWatch): Promise<Watch> {
  const { urls, teaching, settings } = request;
  if (!saysNothing(teaching))
    throw new InputError(
      '--sitemap reads offers, and takes no examples or columns. Correct a price later with "teach".',
    );
  globMatcher(settings.sitemap?.match ?? []);
  await checkChannels(world, settings);
  const key = checkedOfferKey(request);
  const id = newWatchId();
  await request.prepare?.(world, id, urls).catch(async (error) => {
    await discard(world, id);
    throw error;
  });
  const shop = { url: urls[0] as string, listed: 0, unread: [] };
  return (await storeWatch(world, id, request, UNTAUGHT, { key, readsOffers: true, shop })).watch;
}
