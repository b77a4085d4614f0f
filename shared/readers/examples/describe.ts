import { counted, quoted } from "../../text.ts";
import type { Extraction } from "./match/extract.ts";
import type { Context, Cut, Pattern, RecordShape, Wrapper } from "./wrapper/wrapper.ts";

export function describeWrapper(wrapper: Wrapper, extractions?: Extraction[]): string {
  const matches = extractions?.flatMap((extraction) => extraction.matches);
  const width = Math.max(...wrapper.fields.map(({ name, type }) => name.length + type.length + 3));
  const describePattern = (pattern: Pattern, index: number): string[] => {
    const own = matches?.filter((match) => match.pattern === pattern);
    const values = wrapper.fields.flatMap(({ name, type }, at) => {
      const contexts = pattern.values[name] ?? [];
      return contexts.map((context, order) => {
        const count = own?.filter(({ readings }) => readings[at]?.context === context).length;
        const share = count !== undefined && count !== own?.length ? ` (${counted(count, "row")})` : "";
        return `  ${(order ? "" : `${name} (${type})`).padEnd(width)}  ${order ? "or " : ""}${describeContext(context)}${share}`;
      });
    });
    return [
      `Pattern ${index + 1}${own ? `, ${counted(own.length, "row")}` : ""}: ${describeRecord(pattern.record)}`,
      ...values,
    ];
  };
  return wrapper.patterns.flatMap(describePattern).join("\n");
}

function describeRecord(shape: RecordShape | null): string {
  if (!shape) return "one row a page";
  const { tag, marks, run, within, paths, unless } = shape;
  const element = `${tag}${marks.slice(0, 2).join("")}`;
  const list = within.find((mark) => !mark.startsWith("[")) ?? paths[0]?.split(">").slice(-2).join(">");
  const record =
    run?.by === "text"
      ? `stretch of text between ${quoted(run.separator)}`
      : run?.by === "element"
        ? `line between ${run.tag} tags`
        : run
          ? `${element} with the siblings that follow it`
          : element;
  return `each ${record} in ${list}${unless.length ? `, not ${unless.slice(0, 3).join(" or ")}` : ""}`;
}

const PHRASES: Record<string, (value: string) => string> = {
  header: (value) => `under the header ${quoted(value.replaceAll("{n}", "#"))}`,
  column: (value) => `in column ${value}`,
  label: (value) => (value === "(edge)" ? "" : `after ${quoted(value.replaceAll("{n}", "#"))}`),
};

/** The element by its weightiest marks, then what else mostly singles it out. */
function describeContext({ attribute, features, cut, former }: Context): string {
  const telling = Object.entries(features)
    .filter(([, weight]) => weight > 0)
    .sort((a, b) => b[1] - a[1]);
  const valuesOf = (kind: string): string[] =>
    telling.flatMap(([feature]) => (feature.startsWith(`${kind} `) ? [feature.slice(kind.length + 1)] : []));
  const isMark = (name: string): boolean => /^[.#[]/.test(name);
  const own = valuesOf("is").find(isMark);
  const around = own ? undefined : valuesOf("in").find(isMark);
  const tag = valuesOf("is").find((name) => !isMark(name)) ?? valuesOf("path")[0]?.split(">").at(-1) ?? "element";
  const clues = telling.flatMap(([feature, weight]) => {
    const [, kind = "", value = ""] = /^(\w+) (.*)$/.exec(feature) ?? [];
    return weight >= 0.15 && !own && Object.hasOwn(PHRASES, kind) ? (PHRASES[kind]?.(value) ?? "") : "";
  });
  const place = `${attribute ?? "text"} of ${own ?? (tag === "record" ? "the record" : tag)}${around ? ` in ${around}` : ""}`;
  return [place, clues.find(Boolean), describeCut(cut), former && "a former price"].filter(Boolean).join(", ");
}

function describeCut(cut: Cut | undefined): string {
  const literal = (text: string): string => JSON.stringify(text);
  if (cut?.shape) return `in the form ${literal(cut.shape)}`;
  if (cut?.before && cut.after) return `between ${literal(cut.before)} and ${literal(cut.after)}`;
  return cut?.before ? `after ${literal(cut.before)}` : cut?.after ? `up to ${literal(cut.after)}` : "";
}
