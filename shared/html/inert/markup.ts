import { escapeAttribute, escapeText } from "entities/escape";
import { Parser } from "htmlparser2";
import type { RawPage } from "../../model/reader.ts";
import { addressOf } from "../attributes.ts";
import { markupOf, pageOf } from "../encode.ts";
import { type Page, type PageNode, TEXT } from "../page.ts";
import { type AssetAddress, relayedCss } from "./css.ts";

const CUSTOM_TAG = /^[a-z][a-z\d]*-[a-z\d-]*$/;
const OPEN_ATTRIBUTE = /^(aria|data)-(?!ww)[a-z\d_-]+$/;

/**
 * A page written anew from its encoded tree, with nothing in it that acts. Each element has its order in `data-ww`,
 * and each run of text follows a comment with its offset, so that a click tells the very node.
 */
export function inertMarkup(raw: RawPage, relay: AssetAddress): string {
  const page = pageOf(raw);
  const { styles, hasDoctype } = unencodedIn(raw);
  const sheets = new Map(page.nodes.filter(({ tag }) => tag === "style").map((node, at) => [node, styles[at] ?? ""]));
  const out = [hasDoctype ? "<!doctype html>" : ""];
  let lastStart = 0;
  const write = (node: PageNode, isShape: boolean): void => {
    const { tag, start, end, children } = node;
    if (DROPPED_TAGS.has(tag)) return;
    if (end > start && start > lastStart && page.text[start - 1] === " ") out.push(" ");
    if (end > start) lastStart = start;
    if (tag === TEXT) out.push(`<!--${start}-->`, escapeText(page.text.slice(start, end).replaceAll("\0", "\ufffd")));
    else if (tag === "style" || tag === "link") out.push(sheetOf(node, sheets.get(node), page, relay));
    else if (tag === "head" || node === page.root) for (const child of children) write(child, false);
    else if (!isShape || SHAPE_TAGS.has(tag)) {
      const name = isShape ? tag : shownTag(tag);
      out.push(`<${name} data-ww="${node.order}"${attributesOf(node, page, relay)}>`);
      for (const child of children) write(child, isShape || tag === "svg");
      if (!VOID_TAGS.has(name)) out.push(`</${name}>`);
    }
  };
  write(page.root, false);
  return out.join("");
}

const shownTag = (tag: string): string =>
  SHOWN_TAGS.has(tag) || tag === "svg" || CUSTOM_TAG.test(tag) ? tag : tag === "form" ? "div" : "span";

/** What encoding leaves out: the text of `style` elements, and whether the page is laid out in quirks mode. */
function unencodedIn(raw: RawPage): { styles: string[]; hasDoctype: boolean } {
  const html = markupOf(raw);
  const styles: string[] = [];
  let [templates, isInStyle] = [0, false];
  const parser = new Parser({
    onopentagname(name) {
      if (name === "template") templates++;
      isInStyle = name === "style" && !templates;
      if (isInStyle) styles.push("");
    },
    onclosetag(name) {
      if (name === "template") templates--;
      isInStyle = false;
    },
    ontext(text) {
      if (isInStyle) styles[styles.length - 1] += text;
    },
  });
  parser.end(html);
  return { styles, hasDoctype: /<!doctype/i.test(html.slice(0, 4096)) };
}

function sheetOf(node: PageNode, text: string | undefined, page: Page, relay: AssetAddress): string {
  // A sheet that a script would switch on once it has loaded is meant for the screen.
  const isLate = node.attribute("onload") !== undefined;
  const media = escapeAttribute((!isLate && node.attribute("media")) || "all");
  if (text !== undefined)
    return `<style media="${media}">${relayedCss(text, page.base, relay).replace(/<(?=[a-z/!?])/gi, "\\3c ")}</style>`;
  const rel = node.attribute("rel")?.toLowerCase() ?? "";
  const isSheet = (rel.includes("stylesheet") && !rel.includes("alternate")) || node.attribute("as") === "style";
  const href = isSheet && relay(node.attribute("href") ?? "", page.base, "style");
  return href ? `<link rel="stylesheet" media="${media}" href="${escapeAttribute(href)}">` : "";
}

function attributesOf(node: PageNode, page: Page, relay: AssetAddress): string {
  const kept = new Map<string, string | undefined>();
  node.eachAttribute((name, value) => {
    if (kept.has(name)) return;
    if (STYLED_ATTRIBUTES.has(name)) kept.set(name, relayedCss(value, page.base, relay));
    else if (PLAIN_ATTRIBUTES.has(name) || OPEN_ATTRIBUTE.test(name)) kept.set(name, value);
    else if (/^(xlink:)?href$/.test(name) && node.tag === "use" && value.startsWith("#")) kept.set("href", value);
    else if (name === "href" && node.tag === "a") kept.set(name, "#");
  });
  if (/^(a|button|input|select|summary)$/.test(node.tag)) kept.set("tabindex", "-1");
  // The console asks for pictures as they come into view, so that they do not hold up its other requests.
  if (node.tag === "img") kept.set("data-ww-src", relay(pictureOf(page, node), page.base, "file"));
  return [...kept].map(([name, value]) => (value === undefined ? "" : ` ${name}="${escapeAttribute(value)}"`)).join("");
}

function pictureOf(page: Page, image: PageNode): string {
  const sources = image.parent?.tag === "picture" ? image.parent.children.filter(({ tag }) => tag === "source") : [];
  const real = [image, ...sources].map((node) => addressOf(page, node, "src")).find(Boolean);
  return real ?? image.attribute("src") ?? "";
}

const names = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Elements that only show things. Any other is shown as a `span`, or not at all. */
const SHOWN_TAGS = names(`
  html body a abbr address article aside b bdi bdo big blockquote br button caption center cite code col colgroup data
  dd del details dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hgroup hr i img input
  ins kbd label legend li main mark menu meter nav nobr ol optgroup option p picture pre progress q rp rt ruby s samp
  section select small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var wbr`);

const SHAPE_TAGS = names(`
  svg g defs symbol use path circle ellipse line polygon polyline rect clippath mask lineargradient radialgradient stop`);

const DROPPED_TAGS = names(`
  script template noscript title meta base iframe frame frameset noframes noembed embed param source track area audio
  textarea datalist dialog`);

const VOID_TAGS = names("br col hr img input wbr");

/** None of these holds an address or a script. `name` is left out, since it can shadow members of the document. */
const PLAIN_ATTRIBUTES = names(`
  class id title alt lang dir role hidden open type value placeholder checked selected max min start size
  itemprop width height align valign border cellpadding cellspacing colspan rowspan span nowrap bgcolor color face
  viewbox preserveaspectratio d points x y x1 x2 y1 y2 cx cy r rx ry transform offset opacity stop-color fill-rule
  clip-rule fill-opacity stroke-width stroke-linecap stroke-linejoin`);

/** Their values are CSS, and so may hold `url()`. */
const STYLED_ATTRIBUTES = names("style fill stroke clip-path mask");
