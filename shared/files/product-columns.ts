// What a column of a sheet of products holds, by its header.

export const COLUMN_ROLES = [
  "sku",
  "name",
  "brand",
  "model",
  "gtin",
  "price",
  "sale",
  "cost",
  "map",
  "currency",
  "shop",
  "url",
  "own",
  "other",
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

export const COLUMN_MEANINGS: Record<ColumnRole, string> = {
  sku: "SKU",
  name: "name",
  brand: "brand",
  model: "maker's part number",
  gtin: "barcode (GTIN)",
  price: "our price",
  sale: "our price, where it is filled in",
  cost: "our cost",
  map: "minimum advertised price",
  currency: "currency",
  shop: "the competitor's name",
  url: "competitors' addresses",
  own: "our own shop's addresses",
  other: "kept as it is",
};

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words})$`, "u");

const SUM = anyOf(
  "(?:grand |sub-? ?)?tot(?:al|ale|aal|alt|aux|als)|sum|summe|summa|suma|somma|som|gesamt(?:summe)?|zwischensumme|razem",
);

/** Whether a cell is the label of a row that adds up the others. */
export const namesSum = (cell: string): boolean => SUM.test(cell.toLowerCase().replace(/\s*:$/, ""));

/** Whole headers, without their notes. Of two columns that fit a role, the one with the earlier pattern has it. */
const HEADERS: Partial<Record<ColumnRole, RegExp[]>> = {
  sku: [
    anyOf("(?:variant |product |item )?sku(?: code| id| no| number)?"),
    anyOf(
      "(?:item|article|art|product|stock|catalog(?:ue)?) ?(?:no|nr|num|number|code|id|#)|artikel ?(?:nummer|nr|code)|art ?nr|ref(?:erence|erencia)?|(?:code|codigo|codice) (?:article|produit|de producto|producto|articolo)|артикул|kod produktu|varenummer",
    ),
    anyOf("code|codigo|codice|kod|id|no|nr"),
  ],
  name: [
    anyOf("(?:product|item|article)? ?(?:name|title)|produkt ?name|artikel ?(?:name|bezeichnung)|product ?naam"),
    anyOf(
      "product|item|article|produkt|artikel|bezeichnung|titel|nom(?: du produit)?|produit|designation|libelle|nombre|producto|nome|prodotto|produto|naam|nazwa|namn|navn|название|наименование|товар",
    ),
    anyOf("(?:product |item )?description|beschreibung|omschrijving|descripcion|descrizione"),
  ],
  brand: [
    anyOf("brand(?: name)?|marke|marque|marca|merk|marka|бренд"),
    anyOf("manufacturer|maker|make|vendor|hersteller|fabricant|fabricante|producent|производитель"),
  ],
  model: [
    anyOf(
      "mpn|(?:manufacturer |mfr |mfg )?(?:part|model) ?(?:no|nr|number|code|#)|model|modell|modele|modelo|hersteller ?(?:nummer|nr)",
    ),
  ],
  gtin: [
    anyOf(
      "(?:variant |product )?(?:gtin|ean|upc|jan|isbn|bar ?code)(?: ?\\d+| code| no| nr| number| (?:gtin|ean|upc|isbn|barcode))*|code (?:barres?|ean)|codigo de barras|strichcode|штрих ?код",
    ),
  ],
  map: [
    anyOf("i?map(?: price)?|min(?:imum)? advertised(?: price)?"),
    anyOf(
      "min(?:imum)?(?: selling| retail)? price|floor price|mindest ?(?:verkaufs)?preis|prix minimum|precio minimo|prezzo minimo|minimum ?prijs|мрц",
    ),
  ],
  cost: [
    anyOf(
      "(?:unit |item |landed |purchase )?cost(?: price| per item| of goods)?|(?:purchase|buy|buying|supplier) price|cogs|ek(?: preis)?|einkauf(?:spreis)?|prix d ?achat|cout|coste?o?|precio de (?:compra|coste?o?)|prezzo (?:di|d) acquisto|inkoop(?:prijs)?|cena zakupu|себестоимость|закупочная цена",
    ),
  ],
  sale: [
    anyOf(
      "(?:sale|special|promo|promotional|offer|discounted) price|(?:angebots|aktions|sonder)preis|prix promo|precio (?:de )?oferta",
    ),
  ],
  price: [
    anyOf(
      "(?:selling|current|shop|store|web|variant) price|price|vk(?: preis)?|verkaufspreis|preis|prix(?: de vente)?|precio(?: de venta)?|prezzo(?: di vendita)?|preco|(?:verkoop)?prijs|pris|cena|цена",
    ),
    anyOf("(?:sales|new|retail|regular|unit|list) price|pvp"),
  ],
  currency: [anyOf("currency(?: code)?|wahrung|devise|moneda|valuta|waluta|валюта")],
  shop: [
    anyOf(
      "(?:competitor|shop|store|retailer|seller|site|rival)(?: name)?|wettbewerber|konkurrent|handler|concurrent|competidor|tienda|negozio|winkel|sklep|магазин|конкурент",
    ),
  ],
};

const OWN =
  /(?<!\p{L})(?:our|ours|own|my|unser\p{L}*|eigen\p{L}*|notre|nuestr[oa]|nostr[oa]|onze|nasz\p{L}*|наш\p{L}*)(?!\p{L})/gu;
const WITHOUT_TAX =
  /(?<!\p{L})(?:(?:ex|excl|excluding|without|zzgl|ohne|sin|senza|plus) (?:vat|tax|gst|mwst|ust|iva|btw)|net|netto|ht)(?!\p{L})/gu;
const WITH_TAX =
  /(?<!\p{L})(?:(?:inc|incl|including|with|inkl|mit|con) (?:vat|tax|gst|mwst|ust|iva|btw)|gross|brutto|ttc)(?!\p{L})/gu;
const PICTURES = /image|img|photo|picture|thumb|bild|foto/;
const NO_SHOP = /supplier|manufacturer|lieferant|hersteller|datasheet|manual/;
const BARE_LINK = anyOf("(?:product |mobile |canonical )?(?:link|url|permalink)");
const VARIANT =
  /\b(?:size|colou?r|variant|variation|option|flavou?r|finish|capacity|volume|gro(?:ss|ß)e|farbe|variante|taille|couleur|talla|taglia|colore|maat|kleur|rozmiar|kolor)\d?\b|размер|цвет/;

const wordsOf = (header: string): string =>
  header
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]+/gu, " ")
    .trim();

/** The role that a header names, and how surely: 0 is the surest. `signs` are words of it that name a currency. */
export function roleOfHeader(header: string, signs: string[] = []): { role: ColumnRole; rank: number } | undefined {
  const unsigned = signs.reduce((text, sign) => text.replace(sign, " "), header);
  const bare = (text: string): string =>
    wordsOf(text)
      .replace(OWN, "")
      .replace(WITHOUT_TAX, "")
      .replace(WITH_TAX, "")
      .replace(/\s+/g, " ")
      .replace(/ in $/, "")
      .trim();
  // "Price (Shop A)" is not the owner's, so a note in brackets is passed over only for the other roles.
  const [whole, head] = [bare(unsigned), bare(unsigned.replace(/[([].*/s, ""))];
  for (const [role, patterns] of Object.entries(HEADERS) as [ColumnRole, RegExp[]][]) {
    const rank = patterns.findIndex(
      (pattern) => pattern.test(whole) || (role !== "price" && role !== "sale" && pattern.test(head)),
    );
    // What is called one's own outranks what is not, and a price with tax one without.
    if (rank >= 0)
      return { role, rank: rank - (isOwn(header) ? 0.5 : 0) + (taxOfHeader(header) === "without" ? 0.2 : 0) };
  }
  return undefined;
}

const isOwn = (header: string): boolean => wordsOf(header).search(OWN) >= 0;

export function taxOfHeader(header: string): "with" | "without" | undefined {
  const words = wordsOf(header);
  return words.search(WITHOUT_TAX) >= 0 ? "without" : words.search(WITH_TAX) >= 0 ? "with" : undefined;
}

/** Whose a column of addresses is. A bare "link" to one host, beside pictures, is how a shop exports its own products. */
export function roleOfAddresses(header: string, headers: string[], hasOneHost: boolean): ColumnRole {
  const words = wordsOf(header);
  if (PICTURES.test(words) || NO_SHOP.test(words)) return "other";
  const isExport = hasOneHost && BARE_LINK.test(words) && headers.some((one) => PICTURES.test(wordsOf(one)));
  return isOwn(header) || isExport ? "own" : "url";
}

/** Whether a column tells the variants of one product apart. */
export const namesVariant = (header: string): boolean => VARIANT.test(wordsOf(header));

/** Whether a column says when a sale begins or ends. */
export const datesSale = (header: string): boolean =>
  /^(?=.*\b(?:sale|special)\b).*\b(?:date|starts?|ends?|from|until)\b/.test(wordsOf(header));
