import type { ComponentChildren } from "preact";
import type { Loaded } from "../services/api.ts";
import type { Tone } from "./badge.tsx";
import { Button } from "./button.tsx";
import { Icon, type IconName } from "./icon.tsx";

interface Worded {
  title?: string;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export const Empty = ({ icon = "search", title, action, children }: Worded & { icon?: IconName }) => (
  <div class="empty">
    <span class="empty-icon">
      <Icon name={icon} />
    </span>
    <h2>{title}</h2>
    {children && <p>{children}</p>}
    {action}
  </div>
);

export const Loading = ({ label = "Loading" }: { label?: string }) => (
  <div class="loading" role="status">
    <span class="spinner" />
    {label}
  </div>
);

export const Notice = ({ tone = "accent", title, action, children }: Worded & { tone?: Tone }) => (
  <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
    <Icon name={tone === "good" ? "check" : tone === "bad" || tone === "warn" ? "alert" : "info"} />
    <div class="notice-text">
      {title && <strong>{title}</strong>}
      {children}
    </div>
    {action}
  </div>
);

interface FailureProps {
  message: string;
  /** The remedy, if it is not to try again. */
  action?: ComponentChildren;
  onRetry?: () => void;
}

export const Failure = ({ message, action, onRetry }: FailureProps) => (
  <Notice tone="bad" action={action || (onRetry && <Button onClick={onRetry}>Try again</Button>)}>
    {message}
  </Notice>
);

/** Draws an answer of `useApi`, or that it is on its way, or why it failed. What was drawn before stays. */
export function Await<Answer>({ of, children }: { of: Loaded<Answer>; children(data: Answer): ComponentChildren }) {
  return (
    <>
      {of.error && <Failure message={of.error.message} onRetry={of.reload} />}
      {of.data === undefined ? !of.error && <Loading /> : children(of.data)}
    </>
  );
}
