/** What the HTML standard says of a tag, as far as it shapes the tree and the visible text. */
export interface TagRule {
  name: string;
  isVoid: boolean;
  /** Its borders part the text, and an inline end tag does not reach across it. */
  isBlock: boolean;
  hidesText: boolean;
  /** Open elements that this start tag ends, looking no further out than one of `within`. */
  ends?: { tags: Set<string>; within: Set<string> } | undefined;
  /** Open elements that this tag's end tag does not reach across. */
  endTagScope: Set<string>;
}

const tags = (names: string): Set<string> => new Set(names.split(" "));

const VOID = tags("area base br col embed hr img input link meta param source track wbr");
const ENDS_PARAGRAPH = tags(
  "address article aside blockquote center details dialog div dl fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 header hgroup hr main menu nav ol p pre section summary table ul",
);
const OTHER_BLOCKS = tags(
  "body br button caption dd dt head html legend li optgroup option select tbody td textarea tfoot th thead title tr",
);
const HIDES_TEXT = tags("script style template noscript svg iframe noembed noframes textarea datalist");
const CELL_SCOPE = tags("table td th caption template");
const TABLE_SCOPE = tags("table template");
const TABLE_PARTS = tags("table caption tbody thead tfoot tr td th");

const PARAGRAPH = { tags: tags("p"), within: tags("table td th caption template button") };
const CELL = { tags: tags("td th"), within: tags("tr table template") };
const SECTION = { tags: tags("tbody thead tfoot caption colgroup"), within: TABLE_SCOPE };
const TERM = { tags: tags("dt dd"), within: tags("dl table td th template") };
const IMPLIED_ENDS = new Map([
  ["li", { tags: tags("li"), within: tags("ul ol menu table td th template section article nav") }],
  ["dt", TERM],
  ["dd", TERM],
  ["td", CELL],
  ["th", CELL],
  ["tr", { tags: tags("tr"), within: TABLE_SCOPE }],
  ["tbody", SECTION],
  ["thead", SECTION],
  ["tfoot", SECTION],
  ["option", { tags: tags("option"), within: tags("select datalist") }],
  ["a", { tags: tags("a"), within: new Set([...ENDS_PARAGRAPH, ...OTHER_BLOCKS]) }],
  ["body", { tags: tags("head"), within: tags("html") }],
]);

export const HEADINGS = tags("h1 h2 h3 h4 h5 h6");

export function ruleFor(name: string): TagRule {
  return {
    name,
    isVoid: VOID.has(name),
    isBlock: ENDS_PARAGRAPH.has(name) || OTHER_BLOCKS.has(name),
    hidesText: HIDES_TEXT.has(name),
    ends: IMPLIED_ENDS.get(name) ?? (ENDS_PARAGRAPH.has(name) ? PARAGRAPH : undefined),
    endTagScope: TABLE_PARTS.has(name) ? TABLE_SCOPE : name === "template" ? new Set() : CELL_SCOPE,
  };
}
