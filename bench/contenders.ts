import { extract, learn } from "../shared/app/library.ts";
import { textOf } from "../shared/values/value.ts";
import { BASE, type Specimen } from "./tools/pages.ts";

/** Gives each row of a page as its name, price and link. */
export type Extractor = (html: string) => string[][];

type Load = typeof import("cheerio/slim").load;

/** The baselines give a price as text. wrapwatch also reads its amount and currency. */
function bySelectors(load: Load, { selectors }: Specimen): Extractor {
  return (html) => {
    const $ = load(html);
    return $(selectors.row)
      .toArray()
      .map((element) => {
        const row = $(element);
        const link = new URL(row.find(selectors.link).attr("href") ?? "", BASE).href;
        return [row.find(selectors.name).text().trim(), row.find(selectors.price).text().trim(), link];
      });
  };
}

export const CONTENDERS: Record<string, (specimen: Specimen) => Promise<Extractor>> = {
  async wrapwatch({ html: taught, examples }) {
    const wrapper = learn(taught, examples, { url: BASE });
    return (html) => extract(wrapper, html, { url: BASE }).map((row) => Object.values(row).map(textOf));
  },
  cheerio: async (specimen) => bySelectors((await import("cheerio")).load, specimen),
  slim: async (specimen) => bySelectors((await import("cheerio/slim")).load, specimen),
};
