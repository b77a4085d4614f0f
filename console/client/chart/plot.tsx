import type { RowStory } from "../../server/views/row-story.ts";
import { amountOf, dayOf, timeOf } from "../services/format.ts";
import { figureDoubts, type Line, ms, stateAt, stockSpans, switchesOf } from "./lines.ts";
import { type Point, type Scale, scale, sizeTicks, stretchesOf, timeTicks } from "./scale.ts";

/** Where things go in a chart. */
export interface Frame {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
  height: number;
  sizes: { size: number; text: string }[];
}

/** A figure to hold the lines against. */
export interface Level {
  label: string;
  size: number;
}

export const LevelLine = ({ level: { size }, frame: { y, left, right } }: { level: Level; frame: Frame }) => (
  <line class="level" x1={left} x2={right} y1={y(size)} y2={y(size)} />
);

const [HEIGHT, TOP, AXIS, BAND, LETTER] = [272, 10, 26, 24, 7];

export function frameOf(
  lines: Line[],
  fromMs: number,
  toMs: number,
  width: number,
  hasBand: boolean,
  level?: Level,
): Frame {
  const all = lines.flatMap(({ series }) => series.steps.flatMap(({ size }) => size ?? []));
  if (level) all.push(level.size);
  const { ticks, digits } = all.length ? sizeTicks(Math.min(...all), Math.max(...all)) : sizeTicks(1, 1);
  const sizes = ticks.map((size) => ({ size, text: amountOf(size, lines[0]?.series.currency ?? null, digits) }));
  const left = 12 + LETTER * Math.max(5, ...sizes.map(({ text }) => text.length));
  const [right, bottom] = [width - 8, HEIGHT - AXIS - (hasBand ? BAND : 0)];
  const [x, y] = [scale(fromMs, toMs, left, right), scale(ticks[0] ?? 0, ticks.at(-1) ?? 1, bottom, TOP)];
  return { x, y, left, right, top: TOP, bottom, height: HEIGHT, sizes };
}

export function Axes({ frame: { x, y, left, right, height, sizes } }: { frame: Frame }) {
  const { ticks, isByDay } = timeTicks(x.min, x.max, Math.max(2, Math.floor((right - left) / 72)));
  return (
    <g class="axes">
      {sizes.map(({ size, text }) => (
        <g key={size}>
          <line x1={left} x2={right} y1={y(size)} y2={y(size)} />
          <text x={left - 10} y={y(size) + 4} text-anchor="end">
            {text}
          </text>
        </g>
      ))}
      {(ticks.length ? ticks : [x.max]).map((tick) => (
        <text key={tick} x={Math.min(x(tick), right - 14)} y={height - 6} text-anchor="middle">
          {isByDay || (new Date(tick).getHours() === 0 && new Date(tick).getMinutes() === 0)
            ? dayOf(tick)
            : timeOf(tick)}
        </text>
      ))}
    </g>
  );
}

export function Steps({ line, index, frame, isAlone }: { line: Line; index: number; frame: Frame; isAlone: boolean }) {
  const { x, y, bottom } = frame;
  const points = line.series.steps.flatMap(({ at, size }): Point[] => {
    const point: Point = [x(Math.max(x.min, ms(at))), size === null ? null : y(size)];
    // No step leads from a price to one on other terms.
    return line.story.newTerms.some((one) => one.at === at) ? [[point[0], null], point] : [point];
  });
  const endMs = ms(line.story.to);
  const [stretches, { size }] = [stretchesOf(points, x(endMs)), stateAt(line, endMs)];
  return (
    <g class={`series-${(index % 6) + 1}${index % 12 < 6 ? "" : " dashed"}`}>
      {isAlone && (
        <path class="area" d={stretches.map(({ path, startX }) => `${path}V${bottom}H${startX}Z`).join("")} />
      )}
      <path class="steps" d={stretches.map(({ path }) => path).join("")} />
      {size !== null && <circle class="dot" cx={x(endMs)} cy={y(size)} r={4} />}
    </g>
  );
}

const NARROWEST = 3;

export const Gaps = ({ story, frame: { x, top, bottom } }: { story: RowStory; frame: Frame }) => (
  <g>
    <pattern id="hatch" width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <line class="hatch" x1={1} x2={1} y1={0} y2={6} />
    </pattern>
    {story.gaps.map(({ from, to }) => {
      const [start, end] = [x(Math.max(x.min, ms(from))), x(Math.min(x.max, ms(to ?? story.to)))];
      const width = Math.max(NARROWEST, end - start);
      return <rect key={from} class="gap" fill="url(#hatch)" x={start} y={top} width={width} height={bottom - top} />;
    })}
  </g>
);

export const Doubts = ({ story, frame: { x, top, bottom } }: { story: RowStory; frame: Frame }) => (
  <g>
    {figureDoubts(story).map(({ from, to }) => {
      const [start, end] = [x(Math.max(x.min, ms(from))), x(Math.min(x.max, ms(to ?? story.to)))];
      const width = Math.max(NARROWEST, end - start);
      return end >= start && <rect key={from} class="doubt" x={start} y={top} width={width} height={bottom - top} />;
    })}
  </g>
);

const LABEL_LINES = 3;

/** Labels take turns on a few lines, and stand on the side that has room. */
export const Switches = ({ lines, frame: { x, top, bottom, right } }: { lines: Line[]; frame: Frame }) => (
  <g class="terms">
    {lines
      .flatMap(({ story }) => switchesOf(story))
      .map(({ at, label }, index) => {
        const place = x(ms(at));
        const isLate = place + LETTER * label.length > right;
        return (
          <g key={index}>
            <line x1={place} x2={place} y1={top - 14} y2={bottom} />
            <text
              x={place + (isLate ? -6 : 6)}
              y={top - 5 + 16 * (index % LABEL_LINES)}
              text-anchor={isLate ? "end" : "start"}
            >
              {label}
            </text>
          </g>
        );
      })}
  </g>
);

export const StockBand = ({ story, frame: { x, left, bottom } }: { story: RowStory; frame: Frame }) => (
  <g class="axes">
    <text x={left - 10} y={bottom + 23} text-anchor="end">
      Stock
    </text>
    {stockSpans(story).map(({ fromMs, toMs, isInStock }) => (
      <rect
        key={fromMs}
        class={isInStock ? "in-stock" : "sold-out"}
        x={x(fromMs)}
        y={bottom + (isInStock ? 17 : 15)}
        width={Math.max(NARROWEST, x(toMs) - x(fromMs) - 1)}
        height={isInStock ? 4 : 8}
        rx={2}
      />
    ))}
  </g>
);
