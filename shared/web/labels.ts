/**
 * How well a label on a page answers to what the owner called it: 3 if they are the same, 2 if it starts with those
 * words, 1 if it has them, and otherwise 0. It runs in the browser too, so it uses nothing outside itself.
 */
export function closeness(label: string, wanted: string): number {
  const [has, wants] = [label, wanted].map((text) => {
    const folded = text.normalize("NFKC").toLowerCase().replace(/['’-]/g, "");
    return (folded.match(/[\p{L}\p{M}\p{N}]+|[\p{Sc}×✕+]/gu) ?? []).join(" ");
  }) as [string, string];
  if (!wants) return label.trim() === wanted.trim() ? 3 : 0;
  if (has.replaceAll(" ", "") === wants.replaceAll(" ", "")) return 3;
  if (has.startsWith(`${wants} `)) return 2;
  return ` ${has} `.includes(` ${wants} `) ? 1 : 0;
}
