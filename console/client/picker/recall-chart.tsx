import type { RecallPoint } from "../../server/picking/breakage.ts";
import { momentOf } from "../services/format.ts";

const TONES = { ok: "good", repaired: "accent", partial: "warn", broken: "bad", unavailable: "neutral" };
const LEGEND = { good: "Healthy", accent: "Repaired", warn: "Partial", bad: "Broken", neutral: "Unavailable" };

const shareOf = ({ recall }: RecallPoint): number | undefined =>
  recall?.present ? recall.found / recall.present : undefined;

function describe(point: RecallPoint): string {
  const { atMs, status, recall } = point;
  const count = recall
    ? `${recall.present} of ${recall.known} known rows on the page, ${recall.found} read`
    : status === "ok"
      ? "the first rows"
      : "no rows to compare";
  return `${momentOf(atMs)}, ${status}: ${count}`;
}

/** A bar for each check that was kept. One without a measure is hatched, not drawn as nought. */
export function RecallChart({ points }: { points: RecallPoint[] }) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return <p class="muted">There has been no check yet.</p>;
  const tones = new Set(points.map(({ status }) => TONES[status]));
  return (
    <figure class="recall">
      <div class="recall-scale" aria-hidden="true">
        <span>100%</span>
        <span>0%</span>
      </div>
      <ol class="recall-bars" aria-label="Recall at each check">
        {points.map((point, index) => {
          const share = shareOf(point);
          return (
            <li
              key={index}
              class={`${TONES[point.status]}${share === undefined ? " unmeasured" : ""}`}
              title={describe(point)}
            >
              {share !== undefined && <span class="recall-bar" style={{ height: `${100 * share}%` }} />}
              <span class="unseen">{describe(point)}</span>
            </li>
          );
        })}
      </ol>
      <figcaption>
        <span>{momentOf(first.atMs)}</span>
        <span class="colour-key">
          {Object.entries(LEGEND).map(
            ([tone, text]) =>
              tones.has(tone) && (
                <span key={tone} class={tone}>
                  <span class="swatch" /> {text}
                </span>
              ),
          )}
        </span>
        <span>{momentOf(last.atMs)}</span>
      </figcaption>
    </figure>
  );
}
