import type { Measure, Topic } from "../../model/advert.ts";

// All in lower case and without accents. A name or a word that is missing here makes two adverts harder to take for one.

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

/** What a field is about, by a word of its name. The first that fits counts. `null` is for what each portal has its own of. */
export const TOPIC_BY_NAME: [Topic | null, Set<string>][] = [
  [
    null,
    setOf(`id url link image photo photos posted published updated added listed ago views description summary snippet
    teaser beschreibung`),
  ],
  [
    "price",
    setOf("price rent salary pay wage preis miete kaltmiete kaufpreis gehalt prix loyer salaire precio prezzo"),
  ],
  ["area", setOf("area size surface space sqm sqft flache flaeche wohnflache wohnflaeche superficie")],
  ["mileage", setOf("mileage odometer km miles kilometers kilometres kilometerstand laufleistung kilometrage")],
  ["rooms", setOf("rooms bedrooms beds zimmer pieces habitaciones locali kamers")],
  ["floor", setOf("floor storey etage geschoss")],
  ["year", setOf("year built baujahr annee")],
  [
    "employer",
    setOf("employer company firm organisation organization org firma arbeitgeber unternehmen entreprise empresa"),
  ],
  [
    "place",
    setOf("location place address street city town district region postcode zip ort adresse lage stadt ville lieu"),
  ],
];

/** A field is a part of the title if its name has no other words. */
export const TITLE =
  setOf(`title name headline heading titel titre titulo make brand model modell position role job vacancy ad
  advert listing`);

/** A place that is exact enough to stand for a title. */
export const STREET = setOf("address street adresse");

/** What follows a number and says what it measures. */
export const UNITS: [Measure, RegExp][] = [
  ["area", /\s?(?:m2|qm|sqm|sq\.? ?(?:m|ft|feet)|ft2|м2|кв\.? ?м)(?![\p{L}\d])/uy],
  ["mileage", /\s?(?:kms?|miles|км)(?!\p{L})/uy],
  ["rooms", /\s?-?\s?(?:zimmern?|raum|(?:(?:bed)?rooms?|beds?|zi|pieces?|locali|kamers?|комн\p{L}*)(?!\p{L}))/uy],
  ["floor", /(?:st|nd|rd|th|\.|e|er|eme)?\s?(?:floor|og|etage|stock)(?!\p{L})/uy],
];

/** Words that one portal adds and another leaves out: small words, currencies and legal forms. */
export const FILLERS =
  setOf(`the an and in at on of for to with near ca approx mit im am an und der die das zum zur von fur
  avec de du des la le les en et con el y di del met van eur euro gbp usd chf gmbh ag kg co ltd limited inc llc plc sa sas
  sarl bv ооо ао тоо`);

/** As in `(m/w/d)`. */
export const GENDERS = /\b[mwfh](?: ?[/|] ?[mwfhdx]){1,2}\b|\ball genders\b/g;

export const SYNONYMS = new Map(
  Object.entries({ apartment: "flat", apt: "flat", whg: "wohnung", sr: "senior", jr: "junior", vw: "volkswagen" }),
);

/** A title with one of these is not the title without it. */
export const PARTING = setOf(`no not non without ohne kein keine nicht sans sin senza zonder без senior junior lead head
  principal assistant deputy trainee intern`);
