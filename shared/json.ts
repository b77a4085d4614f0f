export type Members = Record<string, unknown>;

export const isMembers = (value: unknown): value is Members =>
  !!value && typeof value === "object" && !Array.isArray(value);

/** What a text stands for as JSON, or else the text itself. */
export function parsedOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
