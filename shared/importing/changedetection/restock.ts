import { type Draft, Uncarried } from "../carry/draft.ts";
import { Fields, under } from "../carry/fields.ts";
import type { Backup } from "./backup.ts";

/** They have been kept in the watch itself, under a key of it, and in a file beside it. A tag may overrule them. */
function settingsOf(draft: Draft, id: string, watch: Fields, tags: Fields[], backup: Backup): Fields {
  const path = `${id}/restock_diff.json`;
  if (backup.has(path) && !backup.json(path)) draft.note("restock_diff.json", "It is damaged, so its limits are lost.");
  const inKeys = (holder: Fields) =>
    ["processor_config_restock_diff", "restock_settings"].map((key) => holder.mapping(key));
  const overruling = tags.find((tag) => tag.flag("overrides_watch"));
  const oldest = {
    in_stock_processing: watch.flag("in_stock_only", true) ? "in_stock_only" : "all_changes",
    follow_price_changes: watch.flag("follow_price_changes", true),
    price_change_threshold_percent: watch.number("price_change_threshold_percent"),
  };
  const own = [new Fields(backup.json(path)).mapping("restock_diff"), ...inKeys(watch), oldest];
  return new Fields([...(overruling ? inKeys(overruling) : []), ...own].find((one) => Object.keys(one).length));
}

/** `1.234` could be read as over a thousand. */
const figure = (size: number): string => String(size).replace(/\.\d{3}$/, "$&0");

/** Any change of price is told while that is outside the limits, if it is as large as the threshold. */
function priceRules(settings: Fields): string[] {
  const percent = settings.number("price_change_threshold_percent");
  const limits = [
    ["below", settings.number("price_change_min")],
    ["above", settings.number("price_change_max")],
  ] as const;
  const conditions = limits.flatMap(([side, size]) => (size > 0 ? ` if price ${side} ${figure(size)}` : []));
  const by = `${figure(Math.min(percent, 100))}%`;
  const moves = percent > 0 ? [`price down ${by}`, `price up ${figure(percent)}%`] : ["price changed"];
  return moves.flatMap((move) => (conditions.length ? conditions.map((condition) => move + condition) : move));
}

export const EVERY_OFFER_RULE = ["back in stock", "sold out", "price changed"];

export function carryRestock(draft: Draft, id: string, watch: Fields, tags: Fields[], backup: Backup): void {
  const settings = settingsOf(draft, id, watch, tags, backup);
  const stock = settings.text("in_stock_processing") || (settings.flag("in_stock_only", true) ? "" : "all_changes");
  const prices = priceRules(settings);
  const rules = [
    ...(stock === "off" ? [] : ["back in stock"]),
    ...(stock === "all_changes" ? ["sold out"] : []),
    ...(settings.flag("follow_price_changes", true) ? prices : []),
  ];
  if (!rules.length)
    throw new Uncarried("restock_settings", "It follows neither stock nor price, so it told of nothing.");
  draft.settings.when = rules;
  settings.noteRest(under(draft.note, "restock_settings"));
}
