import { crc32, deflateRawSync } from "node:zlib";
import { parse } from "yaml";
import { COMMAND_LINE } from "../../cli/wording/command-line.ts";
import { importWatches } from "../../shared/app/import-watches.ts";
import { filesIn, readWatchFile } from "../../shared/app/read-watch-file.ts";

/** A zip of these files, with JSON for what is no text. `edit` may change what an entry says of itself. */
export function zipOf(files: Record<string, unknown>, edit = (_fields: Buffer): unknown => 0): Buffer {
  const [entries, directory]: Buffer[][] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const bytes = Buffer.from(typeof content === "string" ? content : JSON.stringify(content, null, 2));
    const [name, packed, fields] = [Buffer.from(path), deflateRawSync(bytes), Buffer.alloc(26)];
    fields.writeUInt16LE(20, 0);
    fields.writeUInt16LE(8, 4);
    for (const [at, value] of [crc32(bytes), packed.length, bytes.length].entries())
      fields.writeUInt32LE(value, 10 + 4 * at);
    fields.writeUInt16LE(name.length, 22);
    edit(fields);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    entries.push(Buffer.from("PK\x03\x04"), fields, name, packed);
    directory.push(Buffer.from("PK\x01\x02\x14\x00"), fields, place, name);
    offset += 30 + name.length + packed.length;
  }
  const [index, end] = [Buffer.concat(directory), Buffer.alloc(22)];
  end.write("PK\x05\x06");
  for (const at of [8, 10]) end.writeUInt16LE(Object.keys(files).length, at);
  end.writeUInt32LE(index.length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...entries, index, end]);
}

const DAY = { enabled: true, start_time: "00:00", duration: { hours: "24", minutes: "00" } };

/** A watch as changedetection.io stores one that nobody has edited. */
export const stored = (members: object) => ({
  ...{ url: "https://shop.example/", title: null, method: "GET", body: null, headers: {}, paused: false, tags: [] },
  ...{ processor: "text_json_diff", fetch_backend: "system", include_filters: [], browser_steps: [], proxy: null },
  ...{ filter_text_added: true, filter_text_removed: true, filter_text_replaced: true, in_stock_only: true },
  ...{ follow_price_changes: true, filter_failure_notification_send: true, conditions_match_logic: "ALL" },
  ...{ notification_format: "System default", notification_title: null, check_count: 12, previous_md5: "0c1d" },
  ...{ time_between_check: { weeks: null, hours: null }, time_between_check_use_default: true },
  time_schedule_limit: { enabled: false, monday: DAY, sunday: DAY },
  ...members,
});

/** The old layout's one file. */
export const indexOf = (watches: object[], application = {}, requests = {}) => ({
  watching: Object.fromEntries(watches.map((watch, at) => [`id-${at}`, stored(watch)])),
  settings: { headers: {}, requests: { time_between_check: { hours: 3 }, workers: 5, ...requests }, application },
});

export const readText = (text: string) =>
  readWatchFile({ name: "watches.yaml", bytes: Buffer.from(text), wording: COMMAND_LINE, read: filesIn({}) });

/** Imports a file, and makes sure that `apply` would read the result and that no secret is in what is shown. */
export async function imported(file: string | Buffer | object, options = {}) {
  const bytes = Buffer.isBuffer(file) ? file : Buffer.from(typeof file === "string" ? file : JSON.stringify(file));
  const result = await importWatches(bytes, options);
  await readText(result.text);
  const shown = result.text + JSON.stringify(result.leftOut);
  const leaked = Object.values(result.secrets).find((secret) => shown.includes(secret));
  if (leaked) throw new Error(`${leaked} is shown.`);
  const { watches, channels = [] } = parse(result.text);
  const filled = (text: string) => text.replace(/\$\{env:(\w+)\}/g, (_, name) => `<${result.secrets[name]}>`);
  return {
    ...result,
    shown,
    /** With each secret's value in angle brackets. */
    watches: JSON.parse(JSON.stringify(watches), (_, value) => (typeof value === "string" ? filled(value) : value)),
    channels: channels.map(({ address }) => filled(address)),
    lost: result.leftOut.map(({ watch, key, isWhole }) => `${watch ?? "*"} ${key}${isWhole ? "!" : ""}`),
  };
}
