import { clipped } from "../alerts/channels/page-text.ts";
import { enqueue } from "../alerts/outbox/outbox.ts";
import { tellOwner } from "../alerts/outbox/tell-owner.ts";
import { ExpectedError, errorText } from "../errors.ts";
import { sumBy } from "../lists.ts";
import type { Catalog, ReportSchedule } from "../model/catalog.ts";
import type { Attachment, Line, Message } from "../model/message.ts";
import { atPlace, type World } from "../ports/world.ts";
import { CATALOG } from "../store/catalog.ts";
import { counted } from "../text.ts";
import { dayIn, isoOf } from "../time.ts";
import { senderOf } from "./alerts.ts";
import { fileOfReport, notesOf } from "./formats/files.ts";
import { headlineOf } from "./formats/sheets.ts";
import { moneyOf } from "./offers/like-with-like.ts";
import type { ReportLine } from "./report/lines.ts";
import { type Report, reportOf } from "./report/report.ts";

const MOST_LINES = 30;
/** Mail servers commonly refuse 25 MB, which base64 makes of less. */
const MOST_ATTACHED_BYTES = 10_000_000;

/** Sends the report that was due at `dueMs`. Safe to repeat. What goes wrong is told to the owner, and not thrown. */
export async function sendReport(
  world: World,
  catalog: Catalog,
  schedule: ReportSchedule,
  dueMs: number,
): Promise<string[]> {
  const sender = senderOf({ ...catalog, notify: [...schedule.channels, ...catalog.notify] });
  const stamp = { id: `${CATALOG}-report-${dueMs}`, at: isoOf(world.clock.nowMs()) };
  const faults: string[] = [];
  const attempt = async (what: string, work: () => Promise<void>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (what === "made" && !(error instanceof ExpectedError)) throw error;
      faults.push(`The report could not be ${what}. ${errorText(world.wording, error as Error)}`);
    }
  };
  await attempt("made", async () => {
    const report = await reportOf(world, catalog);
    const day = dayIn(schedule.timezone, world.clock.nowMs());
    const files: { name: string; bytes: Uint8Array }[] = [];
    for (const format of schedule.formats)
      files.push({ name: `report-${day}.${format}`, bytes: await fileOfReport(report, format, world.wording) });
    await enqueue(world, sender, schedule.channels, { ...stamp, ...reportMessage(world, report, files) });
    for (const place of schedule.places)
      await attempt(`written to ${place}`, () =>
        atPlace(world, place, async (destination) => {
          for (const { name, bytes } of files) await destination.write(name, [bytes]);
        }),
      );
  });
  const notice = {
    id: `${stamp.id}-fault`,
    what: "The report",
    event: "unavailable",
    text: faults.join("\n"),
  } as const;
  if (faults.length) await tellOwner(world, CATALOG, sender.settings.notify, notice);
  return faults;
}

function reportMessage(
  { wording }: World,
  report: Report,
  files: { name: string; bytes: Uint8Array }[],
): Omit<Message, "id" | "at"> {
  const fresh = new Set(
    report.changes.filter(({ position }) => position === "now undercut").map(({ sku, name }) => `${sku} ${name}`),
  );
  const isFresh = ({ sku, name }: ReportLine): boolean => fresh.has(`${sku} ${name}`);
  const meant = report.lines
    .filter(({ undercut, belowMap, lowest, price }) => undercut || belowMap || (lowest && !price))
    .sort((a, b) => Number(isFresh(b)) - Number(isFresh(a)) || (b.gapPercent ?? 0) - (a.gapPercent ?? 0));
  const fits = sumBy(files, ({ bytes }) => bytes.length) <= MOST_ATTACHED_BYTES;
  const indexes = report.shops.flatMap(({ shop, index }) => (index === null ? [] : `${shop} ${index.toFixed(1)}`));
  const text = [
    `${counted(report.changes.length, "change")} since yesterday${fresh.size ? `, with ${counted(fresh.size, "product")} newly undercut` : ""}.`,
    indexes.length > 0 && `Price index, where ours is 100: ${indexes.slice(0, 10).join(", ")}.`,
    ...notesOf(report, { ...wording, remedies: {} }),
    !fits && "The files are too large to attach. Have them written to a folder or to S3.",
  ];
  const attachments = files.map(
    ({ name, bytes }): Attachment => ({ name, base64: Buffer.from(bytes).toString("base64") }),
  );
  return {
    ...{ event: "report", watches: [CATALOG], subject: headlineOf(report), text: text.filter(Boolean).join("\n") },
    lines: meant.slice(0, MOST_LINES).map((line) => lineOfMessage(line, isFresh(line))),
    more: Math.max(0, meant.length - MOST_LINES),
    attachments: fits ? attachments : undefined,
  };
}

function lineOfMessage(
  { name, price, lowest, lowestAt, lowestShop, gapPercent, belowMap }: ReportLine,
  isFresh: boolean,
): Line {
  const [ours = null, theirs = null] = [price, lowest].map((one) => one && moneyOf(one.amount, one.currency).text);
  return {
    ...{ watch: CATALOG, kind: "changed", title: clipped(name, 200), url: lowestAt ?? "" },
    moves: [
      {
        field: `${ours ? "ours to " : ""}${lowestShop}`,
        before: ours,
        after: theirs,
        percent: gapPercent ? -gapPercent : undefined,
      },
    ],
    rules: [...(isFresh ? ["newly undercut"] : []), ...(belowMap ? ["below map"] : [])],
  };
}
