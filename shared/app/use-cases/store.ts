// The package's entry `wrapwatch/store`. Its declarations must need neither zod's nor Node's, so the type of a store is
// left to be inferred, which writes each method's input and output in full.

import { z } from "zod";
import { explainCheck, worded } from "../../alerts/summary.ts";
import { InputError } from "../../errors.ts";
import type { Status } from "../../model/check.ts";
import { runScheduler } from "../../scheduling/scheduler.ts";
import { isoOf } from "../../time.ts";
import { openWorld } from "../open.ts";
import * as use from "./all.ts";
import { Calls, inWords } from "./calls.ts";
import type { Signal } from "./methods.ts";
import { checked } from "./use-case.ts";
import { PROGRAM } from "./wording.ts";

export { ExpectedError, InputError, NameTakenError, NotFoundError, PageError } from "../../errors.ts";
export type { Status } from "../../model/check.ts";
export type { Wrapper } from "../../readers/wrapper-files.ts";
export type { Money, Quantity, Row, Value } from "../../values/value.ts";
export { MistakesError } from "../../watch-file/mistakes.ts";
export type { Download } from "./download.ts";
export type { CallOptions } from "./methods.ts";

export interface StoreOptions {
  /** It is made if need be. With no folder and no stack, it is the one that the command line uses. */
  folder?: string | undefined;
  /** A stack's name. The AWS SDK finds its region and credentials as it always does. */
  stack?: string | undefined;
  /** In place of `process.env`, for `${env:NAME}` secrets and `WRAPWATCH_*` variables. */
  env?: Record<string, string | undefined> | undefined;
}

export interface MadeCheck {
  watch: string;
  url: string;
  at: string;
  status: Status;
  rows: number;
  added: number;
  removed: number;
  changed: number;
  reason: string | null;
}

export interface RunOptions {
  /** Do what is due now, and return. */
  once?: boolean | undefined;
  /** Ends the run after the checks in hand, as closing the store does. */
  signal?: Signal | undefined;
  onCheck?: ((check: MadeCheck) => void) | undefined;
  /** Hears of a fault of the program or the store, whose work is tried again. Without it, the run ends with the fault. */
  onFault?: ((error: unknown) => void) | undefined;
}

export type Store = Awaited<ReturnType<typeof openStore>>;

export type Settings = NonNullable<Parameters<Store["add"]>[0]["settings"]>;

const Opening = z
  .strictObject({
    folder: z.string().min(1),
    stack: z.string().min(1),
    env: z.custom<NonNullable<StoreOptions["env"]>>((env) => typeof env === "object" && !!env),
  })
  .partial();

/** Opens a store, which other programs may be using too. Close it when you are done. */
export async function openStore(options: StoreOptions = {}) {
  const { env, ...place } = checked(Opening, options);
  if (place.folder && place.stack) throw new InputError("Give a folder or a stack, not both.");
  const calls = new Calls(await openWorld(place, PROGRAM, env).catch(inWords));
  return {
    /** Add a watch of a page, a list of pages or a whole shop, and read its first rows. */
    add: calls.method(use.add),
    /** Check a watch now, repair it if need be, and send its alerts. */
    check: calls.method(use.check),
    /** Check all watches now, or some by name or tag, and send their alerts. */
    checkAll: calls.method(use.checkAll),
    /** List the watches by name. */
    list: calls.method(use.list),
    /** Get a watch's addresses, settings, wrapper, versions and recent checks. */
    show: calls.method(use.show),
    /** Change a watch's name, settings, addresses, key or columns, and keep its history. */
    edit: calls.method(use.edit),
    /** Stop a watch's scheduled checks. */
    pause: calls.method(use.pause),
    /** Restart a paused watch's scheduled checks. */
    resume: calls.method(use.resume),
    /** Remove a watch with its history and archived pages. */
    remove: calls.method(use.remove),
    /** Correct a watch with a missed or misread row, or accept its page as it is. */
    teach: calls.method(use.teach),
    /** Give a watch another wrapper: one that is given, or one learned from a similar page. */
    replaceWrapper: calls.method(use.replaceWrapper),
    /** Return to an earlier wrapper, and keep repairs from replacing it. */
    rollback: calls.method(use.rollback),
    /** Let repairs replace the wrapper in use again. */
    unpin: calls.method(use.unpin),
    /** Fill in the history from the pages that were archived while a watch was broken. */
    replay: calls.method(use.replay),
    /** Stream every current row of a watch, of those with a tag, or of all. */
    rows: calls.method(use.rows),
    /** Stream the rows that came, went or changed, oldest first. */
    changes: calls.method(use.changes),
    /** Get the values that a row has had, found by its key or name. */
    history: calls.method(use.history),
    /** Find the archived page that a change or a row was read from, and the one before. */
    source: calls.method(use.source),
    /** Download the exact bytes of the archived page that a change or a row was read from. */
    sourcePage: calls.method(use.sourcePage),
    /** Download a watch's rows, changes or price history. */
    exportWatch: calls.method(use.exportWatch),
    /** Download the rows, changes or price history of several watches as one file. */
    exportWatches: calls.method(use.exportWatches),
    /** List the scheduled exports, and how each last went. */
    listExports: calls.method(use.listExports),
    /** Schedule an export, or replace all the choices of one. */
    setExport: calls.method(use.setExport),
    /** Pause or resume a scheduled export. */
    pauseExport: calls.method(use.pauseExport),
    /** Run a scheduled export now. */
    runExport: calls.method(use.runExport),
    /** Stop an export for good, and leave its files. */
    removeExport: calls.method(use.removeExport),
    /** List the channels that alerts go to. */
    channels: calls.method(use.channels),
    /** Name a channel. */
    addChannel: calls.method(use.addChannel),
    /** Change a channel's address, or what it hears of. */
    editChannel: calls.method(use.editChannel),
    /** Remove a channel, and turn what waits for it into failed messages. */
    removeChannel: calls.method(use.removeChannel),
    /** Send a channel a test message and, if that arrives, what waits for it. */
    testChannel: calls.method(use.testChannel),
    /** List the messages that were given up, and the channels that are failing. */
    deliveries: calls.method(use.deliveries),
    /** Queue failed messages again. */
    resend: calls.method(use.resend),
    /** Forget failed messages. */
    dismiss: calls.method(use.dismiss),
    /** Try now to send what waits for a channel. */
    retry: calls.method(use.retry),
    /** Keep a secret, and get the reference that stands for it in settings. */
    keepSecret: calls.method(use.keepSecret),
    /** Get the catalogue's source, currency, rules and scheduled report. */
    catalog: calls.method(use.catalog),
    /** Load your products and competitors' addresses from CSV or xlsx, and read the new pages. */
    importCatalog: calls.method(use.importCatalog),
    /** Take the catalogue's products from a watch of your own shop. */
    useOwnShop: calls.method(use.useOwnShop),
    /** Change the catalogue's rules, channels or currency, or schedule its report. */
    editCatalog: calls.method(use.editCatalog),
    /** Forget the catalogue, its rules and your answers on links, and keep its watches. */
    removeCatalog: calls.method(use.removeCatalog),
    /** Get where each of your products stands against the competitors' prices. */
    report: calls.method(use.report),
    /** Download the report as a workbook, a page or CSV. */
    reportFile: calls.method(use.reportFile),
    /** Send the scheduled report now. */
    sendReport: calls.method(use.sendReport),
    /** Line up the prices that some watches' shops ask for each product. */
    compare: calls.method(use.compare),
    /** List the likely links between your products and watched rows, or between some watches' rows. */
    links: calls.method(use.links),
    /** Say that the two ends of some links are one product, or are not. */
    answerLinks: calls.method(use.answerLinks),
    /** Create and update what a watch file holds: watches, channels, the catalogue and exports. */
    apply: calls.method(use.apply),
    /** Write all watches, channels, the catalogue and exports as a watch file. */
    watchFile: calls.method(use.watchFile),
    /** Get the JSON Schema of a watch file, for editors. */
    watchFileSchema: calls.method(use.watchFileSchema),
    /** Turn urlwatch's jobs or a changedetection.io backup into a watch file, to give to apply. */
    importWatches: calls.method(use.importWatches),
    /** Learn a wrapper from pages or addresses, and preview its rows. */
    learn: calls.method(use.learn),
    /** Get the rows that a wrapper finds in pages or at addresses. */
    extract: calls.method(use.extract),
    /** Get the price and stock of each page's product, with no examples. */
    offers: calls.method(use.offers),
    /** Link the rows of two tables that are the same product. */
    match: calls.method(use.match),
    /** List the pages in a site's sitemaps. */
    discover: calls.method(use.discover),
    /** Say whether checks and alerts are keeping up. */
    status: calls.method(use.status),
    /** Send a stack's dead letters back to their queues. */
    redrive: calls.method(use.redrive),
    /** Remove the archived files that nothing needs. */
    sweep: calls.method(use.sweep),
    /** Check every watch on its schedule, and send alerts, reports and exports, until the signal. */
    run: (options: RunOptions = {}): Promise<void> => run(calls, options),
    /** End what is running after the page in hand, and let go of the store. */
    close: (): Promise<void> => calls.close(),
  };
}

const run = (calls: Calls, { once = false, signal, onCheck, onFault }: RunOptions): Promise<void> =>
  calls.during({ signal }, async ({ world, signal: ending }) => {
    const failing = new AbortController();
    const fail = (error: unknown): void => failing.abort(error);
    await runScheduler(world, {
      once,
      isEmbedded: true,
      signal: AbortSignal.any([ending, failing.signal]),
      onFault: onFault ?? fail,
      onCheck(watch, check) {
        const { url, atMs, status, rows, added, removed, changed } = check;
        const { reason } = worded(PROGRAM, { reasons: explainCheck(watch, check) });
        // A caller's own fault must not cut short the check that it hears of.
        try {
          onCheck?.({ watch: watch.name, url, at: isoOf(atMs), status, rows, added, removed, changed, reason });
        } catch (error) {
          fail(error);
        }
      },
    });
    failing.signal.throwIfAborted();
  });
