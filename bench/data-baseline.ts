// The usual way to read a feed: the whole file through a parser, and five members picked by their names.
import { readFileSync } from "node:fs";

type Offer = Record<string, string | undefined>;

const READERS: Record<string, (text: string) => Promise<Offer[]>> = {
  json: async (text) => JSON.parse(text).products,
  csv: async (text) => (await import("papaparse")).default.parse<Offer>(text.trim(), { header: true }).data,
  async xml(text) {
    const { DomUtils, parseDocument } = await import("htmlparser2");
    return DomUtils.getElementsByTagName("item", parseDocument(text, { xmlMode: true })).map(({ children }) =>
      Object.fromEntries(
        children.flatMap((child) => ("name" in child ? [[child.name, DomUtils.textContent(child)]] : [])),
      ),
    );
  },
};

const [format = "", file = ""] = process.argv.slice(2);
const offers = (await READERS[format]?.(readFileSync(file, "utf8"))) ?? [];
const lines = offers.map(({ id, title, price, availability, link }) =>
  JSON.stringify({ id, title, price, availability, link }),
);
process.stdout.write(`${lines.join("\n")}\n`);
