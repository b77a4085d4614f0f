// What is done with pages and tables alone. Nothing is stored.

import { z } from "zod";
import { ExpectedError, errorText, InputError, PageError } from "../../errors.ts";
import { readItems } from "../../files/items.ts";
import { Discovery } from "../../finders/sitemaps/discover.ts";
import { globMatcher } from "../../finders/sitemaps/match.ts";
import { rawOfText } from "../../html/encode.ts";
import { matchItems } from "../../matching/match.ts";
import { checkedAddress } from "../../model/address.ts";
import type { RawPage } from "../../model/reader.ts";
import { MOST_PAGES, SITEMAP_PAGES } from "../../model/settings.ts";
import { settingsFrom } from "../../model/typed-settings.ts";
import { parseWrapper } from "../../readers/wrapper-files.ts";
import { reasonText } from "../../reasons.ts";
import { collect } from "../../streams.ts";
import { checkedOffers, checkedPageFile, checkedRows, learnPages, offersOn, type PageRows } from "../pages.ts";
import { cookiesIn } from "../secrets.ts";
import { Visitor } from "../visitor.ts";
import {
  Address,
  bytesOf,
  CONTENT,
  Cookies,
  Flag,
  GivenFile,
  Names,
  readWith,
  someSettings,
  TEACHING,
  teachingOf,
} from "./inputs.ts";
import { Count, Explanations, Field, fieldsOf, Money, Note, Row, Texts, Time, Warnings, Wrapper } from "./shapes.ts";
import { type Session, useCase } from "./use-case.ts";

const MOST_GIVEN = 100;
const SITE_SETTINGS = ["delay", "ignoreRobots", "header", "basicAuth", "proxy"] as const;

const Page = z
  .strictObject({
    url: Address.optional().describe("The address to fetch or, beside its content, where it came from."),
    content: CONTENT.content.optional(),
    encoding: CONTENT.encoding,
  })
  .refine(({ url, content }) => (url ?? content) !== undefined, "Give its url or its content")
  .meta({ id: "Page" });

const OnPages = z.strictObject({
  pages: z.array(Page).min(1).max(MOST_GIVEN),
  settings: someSettings(...SITE_SETTINGS, "method", "body", "render", "maxLoads", "currency").optional(),
  cookies: Cookies.optional(),
});

type Given = z.output<typeof OnPages>;

const visitorFor = ({ world }: Session, { settings = {}, cookies }: Omit<Given, "pages">): Visitor =>
  new Visitor(world, settingsFrom(settings), cookies === undefined ? undefined : cookiesIn(cookies));

/** For each page, its name and a function that gets it. What its site's answer leaves open goes to `warnings`. */
function* opened(session: Session, given: Given, warnings: string[]): Iterable<[string, () => Promise<RawPage>]> {
  const [visitor, { currency }] = [visitorFor(session, given), settingsFrom(given.settings ?? {})];
  const open = async ({ content, encoding, ...page }: z.output<typeof Page>, source: string): Promise<RawPage> => {
    const url = page.url === undefined ? undefined : checkedAddress(page.url);
    if (typeof content === "string" && !encoding) return checkedPageFile(rawOfText(content, { url, currency }), source);
    if (content !== undefined) return checkedPageFile({ bytes: bytesOf({ content, encoding }), url, currency }, source);
    const fetched = await visitor.page(url as string);
    if (fetched.remark) warnings.push(reasonText(session.wording, fetched.remark));
    return { ...fetched, currency };
  };
  for (const [at, page] of given.pages.entries()) {
    const source = page.url ?? `page ${at + 1}`;
    yield [source, () => open(page, source)];
    session.progress?.onPage?.(at + 1, given.pages.length);
  }
}

const READ = { warnings: Warnings, failures: Texts.describe("Why some of several pages gave nothing.") };

/** One bad page does not stop the others. If all are bad, the first one's fault is thrown. */
async function fromEach<Item>(
  session: Session,
  given: Given,
  read: (page: RawPage, source: string) => PageRows<Item>,
): Promise<{ rows: Item[]; warnings: string[]; failures: string[] }> {
  const [found, warnings, faults]: [Item[][], string[], ExpectedError[]] = [[], [], []];
  for (const [source, open] of opened(session, given, warnings))
    try {
      const page = read(await open(), source);
      if (page.fault) throw page.fault;
      found.push(page.rows);
      warnings.push(...page.warnings);
    } catch (error) {
      if (!(error instanceof ExpectedError)) throw error;
      faults.push(error);
    }
  if (!found.length) throw faults[0];
  return { rows: found.flat(), warnings, failures: faults.map((fault) => errorText(session.wording, fault)) };
}

export const learn = useCase({
  summary: "Learn a wrapper from pages or addresses, and preview its rows",
  input: OnPages.extend(TEACHING),
  output: z.object({ wrapper: Wrapper, fields: z.array(Field), rows: z.array(Row), warnings: Warnings }),
  async run(session, input) {
    const teaching = await teachingOf(input);
    const [pages, warnings]: [RawPage[], string[]] = [[], []];
    for (const [, open] of opened(session, input, warnings)) pages.push(await open());
    const { wrapper, preview, lacksBase } = learnPages(pages, teaching);
    if (lacksBase) warnings.push("Give each page's url to make its relative links absolute.");
    return { wrapper, fields: fieldsOf(wrapper.fields), rows: preview.rows, warnings };
  },
});

export const extract = useCase({
  summary: "Get the rows that a wrapper finds in pages or at addresses",
  input: OnPages.extend({ wrapper: Wrapper }),
  output: z.object({ rows: z.array(Row).describe("Each with its _page."), ...READ }),
  run(session, input) {
    const wrapper = parseWrapper(input.wrapper, "wrapper");
    return fromEach(session, input, (page, source) => checkedRows(wrapper, page, source));
  },
});

const Offer = z
  .object({
    ...{ name: Note, brand: Note, sku: Note, gtin: Note, price: Money.nullable(), listPrice: Money.nullable() },
    ...{ availability: Note, url: Note, source: z.string().describe("What on the page states it."), _page: z.string() },
  })
  .meta({ id: "Offer" });

export const offers = useCase({
  summary: "Get the price and stock of each page's product, with no examples",
  input: OnPages.extend({ explain: Flag }),
  output: z.object({ offers: z.array(Offer), ...READ, explanations: Explanations }),
  async run(session, input) {
    const explanations: NonNullable<z.output<typeof Explanations>> = [];
    const { rows, ...rest } = await fromEach(session, input, (page, source) => {
      const found = offersOn(page);
      if (input.explain) explanations.push({ url: source, ...found.explanation() });
      return checkedOffers(found, page, source);
    });
    return { offers: rows, ...rest, ...(input.explain && { explanations }) };
  },
});

const Id = z.union([z.string(), z.number()]);

export const match = useCase({
  summary: "Link the rows of two tables that are the same product",
  description: "Each is CSV, xlsx or JSON, with id and name, and perhaps brand, model and gtin.",
  input: z.strictObject({ left: GivenFile, right: GivenFile.optional().describe("By default the left table itself.") }),
  output: z.object({
    links: z.array(z.object({ left: Id, right: Id, score: z.number(), sure: z.boolean() })),
    warnings: Warnings,
  }),
  async run(_, input) {
    const left = await readWith(readItems, input.left);
    const right = input.right ? await readWith(readItems, input.right) : { items: left.items, warnings: [] };
    const idAt = ({ items }: typeof left, at: number): z.output<typeof Id> => items[at]?.id ?? at;
    const links = matchItems(left.items, right.items).map((link) => ({
      ...link,
      left: idAt(left, link.left),
      right: idAt(right, link.right),
    }));
    return { links, warnings: [...left.warnings, ...right.warnings] };
  },
});

export const discover = useCase({
  summary: "List the pages in a site's sitemaps",
  input: z.strictObject({
    url: Address,
    match: Names.optional().describe("Only addresses like one of these: /products/*."),
    maxPages: z.int().min(1).max(MOST_PAGES.shop).default(SITEMAP_PAGES),
    settings: someSettings(...SITE_SETTINGS).optional(),
    cookies: Cookies.optional(),
  }),
  output: z.object({
    pages: z.array(z.object({ url: z.string(), lastmod: Time.nullable(), level: Count })),
    isCutOff: z.boolean().describe("There are more than maxPages."),
    failures: Texts.describe("The files that could not be read in full, so that pages may be missing."),
  }),
  async run(session, { url, match: globs = [], maxPages, ...access }) {
    const siteUrl = checkedAddress(url);
    const visit = await visitorFor(session, access).site(siteUrl);
    const failures: string[] = [];
    const fetch: ConstructorParameters<typeof Discovery>[1] = (file) => {
      session.signal?.throwIfAborted();
      return visit(file, { isFile: true });
    };
    const discovery = new Discovery(siteUrl, fetch, {
      ...{ maxPages, matches: globMatcher(globs) },
      onFile: ({ failure }) => void (failure && failures.push(failure)),
    });
    const pages = await collect(discovery.pages());
    if (pages.length) return { pages, isCutOff: discovery.isCutOff, failures };
    throw new (discovery.failures.some(({ isRefused }) => isRefused) ? InputError : PageError)(discovery.whyEmpty());
  },
});
