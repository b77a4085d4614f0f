import { Parser, type Quad } from "n3";
import { InputError } from "../../errors.ts";
import { siteOf } from "../../values/link.ts";
import { webAddress } from "../sitemaps/addresses.ts";
import { PageTally } from "./levels.ts";
import { type LineCounts, type LineFile, readLines, type Tallied } from "./lines.ts";
import type { SiteSample } from "./sample.ts";

const RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
const OFFER_CLASS = /^https?:\/\/(www\.)?(schema\.org\/(aggregate)?offer|purl\.org\/goodrelations\/v1#offering)\/?$/i;

/** Counts the pages with an offer, for the named sites and for those that `sample` draws on the way. */
export async function readOfferPages(sources: LineFile[], named: string[], sample?: SiteSample): Promise<Tallied> {
  const bySite = new Map(named.map((site) => [site, new PageTally()]));
  const count = (url: URL): void => {
    const site = siteOf(url);
    const { isIn, pushedOut } = sample?.meet(url) ?? {};
    if (pushedOut && !named.includes(pushedOut)) bySite.delete(pushedOut);
    if (isIn && !bySite.has(site)) bySite.set(site, new PageTally());
    bySite.get(site)?.add(url);
  };
  const files: Tallied["files"] = [];
  for (const source of sources) files.push({ name: source.name, ...(await readDump(source, count)) });
  return { bySite, files };
}

/** In Web Data Commons, a statement's graph is the page that it was found on. */
async function readDump(source: LineFile, onOfferPage: (url: URL) => void): Promise<LineCounts> {
  const counts = await readLines(source, (line) => {
    const quad = quadOf(line);
    if (quad?.graph.termType !== "NamedNode") return false;
    if (quad.predicate.value !== RDF_TYPE || !OFFER_CLASS.test(quad.object.value)) return true;
    const url = webAddress(quad.graph.value);
    if (url) onOfferPage(url);
    return !!url;
  });
  if (counts.badLines < counts.lines) return counts;
  throw new InputError(`${source.name} holds no N-Quads. Each line needs four terms, of which the last is the page.`);
}

/** A line at a time, since one bad line fails all that the parser is given. */
function quadOf(line: string): Quad | undefined {
  try {
    return new Parser({ format: "N-Quads" }).parse(line)[0];
  } catch {
    return undefined;
  }
}
