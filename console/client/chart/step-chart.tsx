import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { momentOf } from "../services/format.ts";

import { figureDoubts, type Line, momentsOf, spanOf, stateAt } from "./lines.ts";
import { Axes, Doubts, type Frame, frameOf, Gaps, type Level, LevelLine, Steps, StockBand, Switches } from "./plot.tsx";

const KEYS: Record<string, (moments: number[], atMs: number) => number | undefined> = {
  ArrowLeft: (moments, atMs) => moments.findLast((one) => one < atMs),
  ArrowRight: (moments, atMs) => moments.find((one) => one > atMs),
  Home: (moments) => moments[0],
  End: (moments) => moments.at(-1),
};

/** Lines of one currency. To the keyboard and to a screen reader it is a slider over the times of its steps. */
export function StepChart({ lines, label, level }: { lines: Line[]; label: string; level?: Level | undefined }) {
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const [cursorMs, setCursor] = useState<number | null>(null);
  const alone = lines.length === 1 ? lines[0]?.story : undefined;
  const hasBand = !!alone?.observations.some(({ isInStock }) => isInStock !== null);
  const span = spanOf(lines.map(({ story }) => story));
  const frame = useMemo(
    () => frameOf(lines, span.fromMs, span.toMs, width, hasBand, level),
    [lines, width, level?.size],
  );
  const plot = useMemo(() => <Plot lines={lines} frame={frame} hasBand={hasBand} />, [frame]);
  const atMs = cursorMs ?? span.toMs;
  const point = ({ clientX }: PointerEvent): void => {
    const share =
      (clientX - (box.current?.getBoundingClientRect().left ?? 0) - frame.left) / (frame.right - frame.left);
    setCursor(span.fromMs + Math.min(1, Math.max(0, share)) * (span.toMs - span.fromMs));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = KEYS[event.key];
    if (!move) return;
    event.preventDefault();
    setCursor(move(momentsOf(lines, span), atMs) ?? atMs);
  };
  return (
    <figure class="chart">
      <div
        ref={box}
        class="chart-box"
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={span.fromMs}
        aria-valuemax={span.toMs}
        aria-valuenow={Math.round(atMs)}
        aria-valuetext={`${momentOf(atMs)}: ${lines.map((line) => `${line.label} ${stateAt(line, atMs).text}`).join(", ")}`}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setCursor(null)}
        onBlur={() => setCursor(null)}
        onKeyDown={onKeyDown}
      >
        <svg width={width} height={frame.height} aria-hidden="true">
          {width > 0 && level && <LevelLine level={level} frame={frame} />}
          {width > 0 && plot}
          {cursorMs !== null && <Cursor lines={lines} frame={frame} atMs={cursorMs} />}
        </svg>
        {cursorMs !== null && <Tip lines={lines} frame={frame} atMs={cursorMs} />}
      </div>
      <figcaption class="legend">
        {lines.map((line, index) => (
          <span
            key={line.story.ref + line.label}
            class={`key series-${(index % 6) + 1}${index % 12 < 6 ? "" : " dashed"}`}
          >
            {line.label}
          </span>
        ))}
        {level && <span class="key level">{level.label}</span>}
        {hasBand && <span class="key in-stock">In stock</span>}
        {alone?.observations.some(({ isInStock }) => isInStock === false) && <span class="key sold-out">Sold out</span>}
        {!!alone?.gaps.length && <span class="key gap">Checks failed</span>}
        {alone && figureDoubts(alone).length > 0 && <span class="key doubt">Unsure, or on other terms</span>}
      </figcaption>
    </figure>
  );
}

function useWidth(box: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return width;
}

function Plot({ lines, frame, hasBand }: { lines: Line[]; frame: Frame; hasBand: boolean }) {
  const alone = lines.length === 1 ? lines[0]?.story : undefined;
  return (
    <>
      <Axes frame={frame} />
      {alone && <Gaps story={alone} frame={frame} />}
      {alone && <Doubts story={alone} frame={frame} />}
      {alone && hasBand && <StockBand story={alone} frame={frame} />}
      {lines.map((line, index) => (
        <Steps key={index} line={line} index={index} frame={frame} isAlone={!!alone} />
      ))}
      <Switches lines={lines} frame={frame} />
    </>
  );
}

interface Pointed {
  lines: Line[];
  frame: Frame;
  atMs: number;
}

const Cursor = ({ lines, frame: { x, y, top, bottom }, atMs }: Pointed) => (
  <g>
    <line class="cursor" x1={x(atMs)} x2={x(atMs)} y1={top} y2={bottom} />
    {lines.map((line, index) => {
      const { size } = stateAt(line, atMs);
      return (
        size !== null && <circle key={index} class={`dot series-${(index % 6) + 1}`} cx={x(atMs)} cy={y(size)} r={4} />
      );
    })}
  </g>
);

function Tip({ lines, frame: { x, left, right }, atMs }: Pointed) {
  const place = x(atMs) < (left + right) / 2 ? { left: `${x(atMs) + 12}px` } : { right: `${right + 20 - x(atMs)}px` };
  return (
    <div class="tip" style={place}>
      <span class="muted">{momentOf(atMs)}</span>
      {lines.map((line, index) => {
        const { text, isSoldOut } = stateAt(line, atMs);
        return (
          <span key={index} class={`key series-${(index % 6) + 1}`}>
            {lines.length > 1 && line.label} <strong>{text}</strong> {isSoldOut && "sold out"}
          </span>
        );
      })}
    </div>
  );
}
