import { useEffect, useState } from "preact/hooks";

// Unlike a cookie, local storage belongs to one port, and the browser sends it nowhere by itself.
const KEY = "wrapwatch-token";

export const currentToken = (): string => localStorage.getItem(KEY) ?? "";

/** Moves the token out of the address, so that it is not copied or bookmarked with it. */
export function takeToken(): void {
  const url = new URL(location.href);
  const token = url.searchParams.get("token");
  if (token === null) return;
  keepToken(token);
  url.searchParams.delete("token");
  history.replaceState(null, "", url);
}

export const keepToken = (token: string): void => localStorage.setItem(KEY, token.replace(/[^!-~]/g, ""));

let isLocked = false;

export function lock(): void {
  isLocked = true;
  dispatchEvent(new Event("locked"));
}

export function useLocked(): boolean {
  const [, setLocked] = useState(isLocked);
  useEffect(() => addEventListener("locked", () => setLocked(true)), []);
  return isLocked;
}
