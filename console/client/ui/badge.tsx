import type { ComponentChildren } from "preact";

export type Tone = "good" | "warn" | "bad" | "accent" | "neutral";

export const Badge = ({ tone = "neutral", children }: { tone?: Tone; children: ComponentChildren }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

const STATUSES = {
  ok: ["good", "Healthy"],
  repaired: ["accent", "Repaired"],
  broken: ["bad", "Broken"],
  unavailable: ["warn", "Unavailable"],
  partial: ["warn", "Partial"],
  incomplete: ["warn", "Incomplete"],
  paused: ["neutral", "Paused"],
  waiting: ["neutral", "Starting"],
} as const;

export function StatusBadge({ status }: { status: keyof typeof STATUSES | null }) {
  const [tone, text] = STATUSES[status ?? "waiting"];
  return <span class={`badge dotted ${tone}`}>{text}</span>;
}
