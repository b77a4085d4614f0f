import type { Compared, Spread } from "../../../shared/app/discovery.ts";
import { figure } from "./tables.ts";

/** A count's place along the axis, in per cent, so that a plot fits any width while its text keeps its size. */
type Scale = (count: number) => number;

const ROW = 46;
const AXIS = 24;
const LABELS = ["1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M"];

/** A pair of boxes for each row, on one logarithmic axis that has room for zero. */
export function boxPlot(rows: [label: string, compared: Compared][], measure: string): string {
  const spreads = rows.flatMap(([, { crawl, sitemaps }]) => [crawl, sitemaps]);
  const most = Math.max(10, ...spreads.map(({ whiskers, outliers }) => Math.max(whiskers[1], outliers.at(-1) ?? 0)));
  const decades = Math.ceil(Math.log10(most));
  const scale: Scale = (count) => Number(((100 * Math.log1p(2 * count)) / Math.log1p(2 * 10 ** decades)).toFixed(2));
  const height = rows.length * ROW;
  const boxes = rows.map(
    ([label, { crawl, sitemaps }], row) =>
      `<text x="-12" y="${row * ROW + 28}" text-anchor="end" class="label">${label}</text>` +
      box(crawl, "crawl", row * ROW + 15, scale) +
      box(sitemaps, "sitemaps", row * ROW + 31, scale),
  );
  const name = `Box plots of ${measure} per site, in the crawl and in the sitemaps`;
  return `<svg height="${height + AXIS}" role="img" aria-label="${name}">${axis(decades, height, scale)}${boxes.join("")}</svg>`;
}

function axis(decades: number, height: number, scale: Scale): string {
  const ticks = [
    [0, "0"] as const,
    ...LABELS.slice(0, decades + 1).map((label, power) => [10 ** power, label] as const),
  ];
  const tick = ([count, label]: (typeof ticks)[0]): string => {
    const x = `${scale(count)}%`;
    return `<line class="grid" x1="${x}" x2="${x}" y2="${height}"/><text x="${x}" y="${height + 17}" text-anchor="middle">${label}</text>`;
  };
  return ticks.map(tick).join("");
}

function box({ median, mean, quartiles, whiskers, outliers }: Spread, side: string, y: number, scale: Scale): string {
  const [left, right] = quartiles.map(scale) as [number, number];
  const upright = (count: number, reach: number, kind: string): string =>
    `<line class="${kind}" x1="${scale(count)}%" x2="${scale(count)}%" y1="${y - reach}" y2="${y + reach}"/>`;
  const range = quartiles.map((count) => figure(count, 1)).join(" to ");
  return [
    `<g class="${side}"><title>In the ${side}: median ${figure(median, 1)}, mean ${figure(mean, 1)}, middle half ${range}</title>`,
    `<line x1="${scale(whiskers[0])}%" x2="${scale(whiskers[1])}%" y1="${y}" y2="${y}"/>`,
    ...whiskers.map((count) => upright(count, 3, "whisker")),
    `<rect x="${left}%" width="${(right - left).toFixed(2)}%" y="${y - 6}" height="12" rx="2"/>`,
    upright(median, 6.5, "median"),
    ...[...new Set(outliers)].map((count) => `<circle cx="${scale(count)}%" cy="${y}" r="2.5"/>`),
    "</g>",
  ].join("");
}
