import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps {
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: IconName;
  /** Names a button that shows only its icon, or says more than its text. */
  label?: string;
  isSmall?: boolean;
  isBusy?: boolean;
  disabled?: boolean;
  /** Makes it a link. */
  href?: string;
  type?: "button" | "submit";
  onClick?: (event: MouseEvent) => void;
  children?: ComponentChildren;
}

export function Button({ kind = "plain", icon, label, isSmall, isBusy, href, children, ...rest }: ButtonProps) {
  const shared = {
    class: ["button", kind, isSmall && "small", !children && "square"].filter(Boolean).join(" "),
    title: children ? undefined : label,
    "aria-label": label,
    children: [isBusy ? <span class="spinner" /> : icon && <Icon name={icon} />, children],
  };
  if (href) return <a href={href} {...shared} />;
  // A disabled button would drop the keyboard's focus while it works.
  return <button type="button" {...rest} {...shared} aria-disabled={isBusy} onClick={isBusy ? ignore : rest.onClick} />;
}

const ignore = (event: Event): void => event.preventDefault();

/** The second click of a double click. Where the first takes an item away, it would land on the next. */
export const isRepeat = ({ detail }: MouseEvent): boolean => detail > 1;
