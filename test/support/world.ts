import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { COMMAND_LINE, textOfError, textOfReasons } from "../../cli/wording/command-line.ts";
import { deliverPending } from "../../shared/alerts/outbox/deliver.ts";
import { worded } from "../../shared/alerts/summary.ts";
import { addWatch } from "../../shared/app/add.ts";
import { checkNow } from "../../shared/app/check.ts";
import { openLocal } from "../../shared/backends/local/open.ts";
import { ExpectedError } from "../../shared/errors.ts";
import { changesIn } from "../../shared/history/changes.ts";
import { currentRows } from "../../shared/history/rows.ts";
import { settingsFrom } from "../../shared/model/typed-settings.ts";
import { runScheduler } from "../../shared/scheduling/scheduler.ts";
import { watchNamed } from "../../shared/store/watches.ts";
import { collect } from "../../shared/streams.ts";
import { textOf } from "../../shared/values/value.ts";
import { fakeClock } from "./clock.ts";
import { cards, EXAMPLES } from "./teas.ts";

export const ORIGIN = "https://shop.example";
export const DEFAULT_CHANNEL = "sns:arn:aws:sns:us-east-1:000000000000:notices";
export const SETTINGS = settingsFrom({ every: "1h", delay: "0s" });

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "wrapwatch-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Answers from `pages` by path: markup, a status, `{ redirect }`, or a list of these for one fetch each. */
function scriptedFetcher(pages, requests) {
  const answer = (url) => {
    const entry = pages[new URL(url).pathname] ?? 404;
    const page = Array.isArray(entry) ? (entry.length > 1 ? entry.shift() : entry[0]) : entry;
    if (typeof page === "number")
      return { ok: false, failure: "status", status: page, reason: `The site answered ${page}.` };
    return page.redirect ? answer(new URL(page.redirect, url).href) : { ok: true, url, bytes: Buffer.from(page) };
  };
  return {
    async fetchPage({ url }) {
      requests.push(url);
      return answer(url);
    },
  };
}

/** What `add` gives, with its reasons as the command line words them. */
export const inWords = ({ summary, warning, ...added }) => ({
  ...added,
  summary: worded(COMMAND_LINE, summary),
  warning: warning && textOfReasons(warning),
});

/** The real core on a temporary store, with a scripted site and a clock that the test moves. */
export function testWorld(backend?) {
  const store = backend ?? openLocal(temporaryFolder());
  if (!backend) onTestFinished(() => store.close());
  const [pages, requests, notices, sent] = [{}, [], [], []];
  const clock = fakeClock(Date.UTC(2030, 0, 1));
  /** By address, how a channel answers where it does not simply accept. */
  const answers = {};
  const courier = {
    async deliver(address, message) {
      const answer = answers[address] ?? { ok: true };
      if (answer.ok && address === DEFAULT_CHANNEL) notices.push(message);
      else if (answer.ok) sent.push({ address, ...message });
      return answer;
    },
  };
  const world = {
    table: store.table,
    archive: store.archive,
    fetcher: scriptedFetcher(pages, requests),
    clock,
    courier,
    wording: COMMAND_LINE,
    defaultChannels: [DEFAULT_CHANNEL],
  };
  const watch = (name = "w") => watchNamed(world.table, name);
  return {
    world,
    pages,
    requests,
    /** What the default channel has heard, and what the others have. */
    notices,
    sent,
    answers,
    clock,
    watch,
    add: async (examples, { name = "w", urls = [`${ORIGIN}/`], key, teaching = { examples }, ...settings } = {}) =>
      inWords(await addWatch(world, { name, urls, key, teaching, settings: { ...SETTINGS, ...settings } })),
    /** Serves `page` at `/`, if one is given, and checks a minute later. */
    async check(page?, name = "w") {
      if (page !== undefined) pages["/"] = page;
      clock.advance(60_000);
      const checked = await checkNow(world, name);
      await deliverPending(world);
      return worded(COMMAND_LINE, checked.summary);
    },
    /** Runs what is due, and gives the checks that were made. */
    async runOnce() {
      const [checks, faults] = [[], []];
      const onCheck = ({ name }, check) => checks.push({ name, ...worded(COMMAND_LINE, check) });
      await runScheduler(world, {
        once: true,
        signal: new AbortController().signal,
        onCheck,
        onFault: (error) => faults.push(error),
      });
      if (faults.length) throw faults[0];
      return checks;
    },
    rows: async (name = "w") => (await collect(currentRows(world, await watch(name)))).map(({ row }) => row),
    changes: async (name = "w") => collect(changesIn(world, await watch(name))),
  };
}

/** What the command line says of a refusal, with its remedy. */
export async function refusalOf(work) {
  const error = await (async () => (typeof work === "function" ? work() : work))().then(
    () => new Error("Nothing was refused."),
    (thrown) => thrown,
  );
  if (error instanceof ExpectedError) return textOfError(error);
  throw error;
}

/** Each row as its values' text, joined by bars. */
export const lines = (rows) => rows.map((row) => Object.values(row).map(textOf).join("|"));

/** A watch on the listing at `/`. */
export async function withWatch(settings = {}, store = testWorld(), page = cards()) {
  store.pages["/"] = page;
  await store.add(EXAMPLES, settings);
  return store;
}
