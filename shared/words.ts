export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const quoted = (text: string, longest = 60): string =>
  `"${text.length > longest ? `${text.slice(0, longest - 1)}…` : text}"`;
