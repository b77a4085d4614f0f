export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const quoted = (text: string, longest = 60): string =>
  `"${text.length > longest ? `${text.slice(0, longest - 1)}…` : text}"`;

export const sizeText = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** What may name a watch, a channel or a tag. */
export const NAME_FORM = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u;

export interface Span {
  start: number;
  end: number;
}

/** Names differ by more than case, as on the file systems that people know. */
export const foldedName = (name: string): string => name.normalize("NFC").toLowerCase();

/** `https://schema.org/Product` and `schema:Product` are both `product`. */
export function bareName(name: string): string {
  const cut = Math.max(name.lastIndexOf("/"), name.lastIndexOf("#"), name.lastIndexOf(":"));
  return name
    .slice(cut + 1)
    .trim()
    .toLowerCase();
}
