import type { WatchStatus } from "../../server/views/watch-status.ts";
import { counted } from "../services/format.ts";
import { type Point, scale, stretchesOf } from "./scale.ts";

const [WIDTH, HEIGHT, EDGE] = [104, 24, 3];

export function Sparkline({ samples }: { samples: (number | null)[] }) {
  const sizes = samples.filter((size) => size !== null);
  if (!sizes.length) return null;
  const [low, high] = [Math.min(...sizes), Math.max(...sizes)];
  const [x, y] = [scale(0, samples.length, 1, WIDTH - EDGE), scale(low, high, HEIGHT - EDGE, EDGE)];
  const points = samples.map((size, at): Point => [x(at), size === null ? null : y(size)]);
  const [path, last] = [stretchesOf(points, WIDTH - EDGE).map((one) => one.path), points.at(-1)?.[1] ?? null];
  const label = low === high ? "Steady" : `Between ${low} and ${high}`;
  return (
    <svg
      class={`sparkline ${low === high ? "neutral" : "accent"}`}
      width={WIDTH}
      height={HEIGHT}
      role="img"
      aria-label={label}
    >
      <path d={path.join("")} />
      {last !== null && low !== high && <circle cx={WIDTH - EDGE} cy={last} r={2.5} />}
    </svg>
  );
}

const [BAR, PITCH] = [5, 7];

/** A bar for each day: as high as its changes, and marked if a check failed. */
export function Activity({ days }: { days: WatchStatus["activity"] }) {
  const most = Math.max(3, ...days.map(({ changes }) => changes));
  const [total, failed] = [days.reduce((sum, day) => sum + day.changes, 0), days.filter((day) => day.hasFailed).length];
  const label = `${counted(total, "change")} in ${days.length} days${failed ? `; checks failed on ${counted(failed, "day")}` : ""}`;
  return (
    <svg class="activity" width={days.length * PITCH} height={HEIGHT} role="img">
      <title>{label}</title>
      {days.map(({ changes, hasFailed }, at) => {
        const height = changes || hasFailed ? 5 + (changes / most) * (HEIGHT - 5) : 2;
        const tone = hasFailed ? "bad" : changes ? "accent" : "idle";
        return <rect key={at} class={tone} x={at * PITCH} y={HEIGHT - height} width={BAR} height={height} rx={1} />;
      })}
    </svg>
  );
}
