// The XPath expressions that CSS can say exactly: paths of children and descendants, with tests of attributes and place.

const STEP = /(\/\/?)(\*|[a-z][a-z\d-]*)((?:\[(?:"[^"]*"|'[^']*'|[^\]["'])+\])*)/giy;
const PREDICATE = /\[((?:"[^"]*"|'[^']*'|[^\]["'])+)\]/g;
const NAME = "@([a-z_][\\w-]*)";
const TEXT = `("[^"]*"|'[^']*')`;

export const inQuotationMarks = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;

const isIdentifier = (text: string): boolean => /^[a-z_][\w-]*$/i.test(text);

export const attributeIs = (name: string, value: string): string =>
  name === "id" && isIdentifier(value) ? `#${value}` : `[${name}=${inQuotationMarks(value)}]`;

const form = (source: string): RegExp => new RegExp(`^${source.replaceAll(" ", "\\s*")}$`, "i");

/** Each with the CSS for an attribute's name and a text. */
const TESTS: [RegExp, (name: string, text: string) => string | undefined][] = [
  [form(NAME), (name) => `[${name}]`],
  [form(`${NAME} = ${TEXT}`), attributeIs],
  [
    form(`contains\\( ${NAME} , ${TEXT} \\)`),
    (name, text) => (text ? `[${name}*=${inQuotationMarks(text)}]` : undefined),
  ],
  [
    form(`starts-with\\( ${NAME} , ${TEXT} \\)`),
    (name, text) => (text ? `[${name}^=${inQuotationMarks(text)}]` : undefined),
  ],
  [
    form(`contains\\( concat\\( ["']\\s["'] , (?:normalize-space\\()?${NAME}\\)? , ["']\\s["'] \\) , ${TEXT} \\)`),
    (name, text) => (/^ \S+ $/.test(text) ? `[${name}~=${inQuotationMarks(text.trim())}]` : undefined),
  ],
];

/** Splits at a sign or a word, except within quotation marks. */
function partsOf(text: string, joint: RegExp): string[] {
  const masked = text.replace(/"[^"]*"|'[^']*'/g, (quoted) => "_".repeat(quoted.length));
  const cuts = [...masked.matchAll(joint)];
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, at) => text.slice(start, cuts[at]?.index).trim());
}

const joined = (parts: (string | undefined)[], joint: string): string | undefined =>
  parts.includes(undefined) ? undefined : parts.join(joint);

function testOf(text: string): string | undefined {
  const [, denied] = /^not\(\s*(.+?)\s*\)$/s.exec(text) ?? [];
  for (const [pattern, css] of TESTS) {
    const [, name, quoted = ""] = pattern.exec(denied ?? text) ?? [];
    const test = name && css(name, quoted.slice(1, -1));
    if (test) return denied ? `:not(${test})` : test;
  }
  return undefined;
}

/** A place after another test counts only the elements that passed it, which CSS does not. */
function predicateOf(text: string, isFirst: boolean, tag: string): string | undefined {
  const among = tag === "*" ? "child" : "of-type";
  if (/^\d+$/.test(text)) return isFirst ? `:nth-${among}(${text})` : undefined;
  if (text === "last()") return isFirst ? `:last-${among}` : undefined;
  const choices = partsOf(text, /\sor\s/g).map((choice) => joined(partsOf(choice, /\sand\s/g).map(testOf), ""));
  const any = joined(choices, ", ");
  return any && choices.length > 1 ? `:is(${any})` : any;
}

function pathOf(given: string): string | undefined {
  const path = given.replace(/^\.(?=\/\/)/, "").replace(/\/\/text\(\)$/, "");
  const steps = [...path.matchAll(STEP)];
  if (!steps.length || steps.map(([step]) => step).join("") !== path) return undefined;
  const parts = steps.map(([, axis, tag = "", predicates = ""], at) => {
    const tests = [...predicates.matchAll(PREDICATE)].map(([, text = ""], place) =>
      predicateOf(text.trim(), !place, tag),
    );
    const joint = at ? (axis === "/" ? " > " : " ") : "";
    // Only the root element is the child of nothing.
    const isRight = at > 0 || axis === "//" || tag === "html";
    return isRight ? joined([joint, tag === "*" && tests.length ? "" : tag, ...tests], "") : undefined;
  });
  return joined(parts, "");
}

/** Undefined where CSS has nothing that matches the very same elements. */
export const cssOfXpath = (xpath: string): string | undefined => joined(partsOf(xpath, /\|/g).map(pathOf), ", ");
