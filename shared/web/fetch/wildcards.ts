/**
 * Whether `text` is these literal parts with anything between them. It takes each part at its first place and never
 * backtracks, so no pattern can make matching slow.
 */
export function fitsWildcards([first = "", ...rest]: string[], text: string): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let offset = first.length;
  for (const part of rest) {
    const start = text.indexOf(part, offset);
    if (start < 0) return false;
    offset = start + part.length;
  }
  return text.length - last.length >= offset && text.endsWith(last);
}
