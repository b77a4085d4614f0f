/** What a page has its reader do or see, in order. */
export type Step =
  | { do: "run"; line: string; shown: string[] }
  | { do: "wait"; days: number }
  | { do: "hear"; shown: string[] }
  | { do: "save"; file: string; text: string }
  | { do: "stop" };

const PARTS = /^<!-- (\d+) days? later -->$|^(?:<!-- (sent|file \S+) -->\n+)?```(\w+)\n(.*?)\n```$/gms;

/**
 * A `console` block has commands after `$`, each with its output, and an `sh` block has commands alone. Comments say
 * the rest: `<!-- 2 days later -->`; and before a block, `<!-- sent -->` or `<!-- file NAME -->`.
 */
export function stepsOf(markdown: string): Step[] {
  return [...markdown.matchAll(PARTS)].flatMap(([, days, note, language, block]): Step[] => {
    if (days) return [{ do: "wait", days: Number(days) }];
    if (note === "sent") return [{ do: "hear", shown: block.split("\n") }];
    if (note) return [{ do: "save", file: note.slice("file ".length), text: `${block}\n` }];
    if (language !== "sh" && language !== "console") return [];
    const joined = block.replace(/ *\\\n */g, " ");
    const commands = language === "sh" ? joined.split("\n") : joined.split(/^\$ /m);
    return [...commands.flatMap(runOf), { do: "stop" }];
  });
}

function runOf(command: string): Step[] {
  const [first, ...shown] = command.trimEnd().split("\n");
  const line = first.replace(/('[^']*'|"[^"]*")|(?:^|\s)#.*/g, "$1").trim();
  return line ? [{ do: "run", line, shown }] : [];
}

/** Ids, tokens and the time of day differ from run to run, and spacing with the width of a terminal. */
const steady = (text: string) =>
  text
    .replace(/\b\d\d:\d\d(:[\d.]+)?|\b(?=\w*\d)[\da-f]{10,}\b|(?<=token=)\S+/g, "#")
    .replace(/[\s─]+/g, " ")
    .trim();

/** Whether the output is what a page shows. A line of `…` stands for any lines, and showing none claims nothing. */
export function isShown(output: string, shown: string[]): boolean {
  const parts = shown.join("\n").split(/^ *…$/m);
  const literals = parts.map((part) => steady(part).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  return !shown.length || new RegExp(`^${literals.join(".*")}$`).test(steady(output));
}
