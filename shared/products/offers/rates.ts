import { fetchNow } from "../../checking/read/fetch.ts";
import { ExpectedError, InputError } from "../../errors.ts";
import { readRates } from "../../files/rates.ts";
import { hostOf } from "../../model/address.ts";
import type { Rates } from "../../model/catalog.ts";
import { settingsFrom } from "../../model/typed-settings.ts";
import { pageOrThrow } from "../../ports/fetcher.ts";
import type { World } from "../../ports/world.ts";
import { CATALOG, catalogAddress } from "../../store/catalog.ts";
import { read, update } from "../../store/table.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";

export const ECB_RATES = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-daily.xml";

/** The ECB renews its file once a working day. */
const FRESH_MS = 3 * HOUR_MS;
/** Its longest break is over Easter. */
const OLDEST_MS = 7 * DAY_MS;

interface KeptRates {
  url: string;
  atMs: number;
  rates: Rates;
}

/** The day's rates from an address, or else the last that were read there. It throws if those are over a week old. */
export async function ratesFrom(world: World, source: string | Rates): Promise<Rates> {
  if (typeof source !== "string") return source;
  const nowMs = world.clock.nowMs();
  const stored = (await read<KeptRates>(world.table, catalogAddress("rates")))?.data;
  const kept = stored?.url === source ? stored : undefined;
  const isRecent = ({ day }: Rates, atMs: number): boolean => nowMs - (day ? Date.parse(day) : atMs) <= OLDEST_MS;
  if (kept && Math.abs(nowMs - kept.atMs) < FRESH_MS && isRecent(kept.rates, kept.atMs)) return kept.rates;
  try {
    const rates = await fetchRates(world, source);
    if (!isRecent(rates, nowMs)) throw new InputError(`The rates at ${source} are of ${rates.day}, over a week ago.`);
    await update<KeptRates>(world.table, catalogAddress("rates"), () => ({
      data: { url: source, atMs: nowMs, rates },
    }));
    return rates;
  } catch (error) {
    if (error instanceof ExpectedError && kept && isRecent(kept.rates, kept.atMs)) return kept.rates;
    throw error;
  }
}

async function fetchRates(world: World, url: string): Promise<Rates> {
  const fetched = await fetchNow(
    world,
    { id: CATALOG, settings: settingsFrom({}) },
    { url, givenUrl: url, isFile: true },
  );
  const rates = await readRates(pageOrThrow(fetched, url).bytes, url);
  return { ...rates, source: url === ECB_RATES ? "the European Central Bank" : hostOf(url) };
}
