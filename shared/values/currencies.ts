import { letterCaseAt } from "./characters.ts";

/** Each ISO 4217 code in use, with the ISO 3166 regions whose shops price in it. */
const REGIONS = `
  EUR:AD,AT,AX,BE,BG,CY,DE,EE,ES,EU,FI,FR,GF,GP,GR,HR,IE,IT,LT,LU,LV,MC,ME,MQ,MT,NL,PT,RE,SI,SK,SM,VA,XK,YT
  USD:US,EC,SV,PR,GU,VI,TL,PA GBP:GB,UK,GG,IM,JE CHF:CH,LI DKK:DK,FO,GL AUD:AU,KI,NR,TV NZD:NZ,CK ILS:IL,PS
  XOF:BF,BJ,CI,GW,ML,NE,SN,TG XAF:CF,CG,CM,GA,GQ,TD XPF:NC,PF,WF XCD:AG,DM,GD,KN,LC,VC XCG:CW,SX
  AED:AE AFN:AF ALL:AL AMD:AM AOA:AO ARS:AR AWG:AW AZN:AZ BAM:BA BBD:BB BDT:BD BHD:BH BIF:BI BMD:BM BND:BN BOB:BO
  BRL:BR BSD:BS BTN:BT BWP:BW BYN:BY BZD:BZ CAD:CA CDF:CD CLP:CL CNY:CN COP:CO CRC:CR CUP:CU CVE:CV CZK:CZ DJF:DJ
  DOP:DO DZD:DZ EGP:EG ERN:ER ETB:ET FJD:FJ FKP:FK GEL:GE GHS:GH GIP:GI GMD:GM GNF:GN GTQ:GT GYD:GY HKD:HK HNL:HN
  HTG:HT HUF:HU IDR:ID INR:IN IQD:IQ IRR:IR ISK:IS JMD:JM JOD:JO JPY:JP KES:KE KGS:KG KHR:KH KMF:KM KPW:KP KRW:KR
  KWD:KW KYD:KY KZT:KZ LAK:LA LBP:LB LKR:LK LRD:LR LSL:LS LYD:LY MAD:MA MDL:MD MGA:MG MKD:MK MMK:MM MNT:MN MOP:MO
  MRU:MR MUR:MU MVR:MV MWK:MW MXN:MX MYR:MY MZN:MZ NAD:NA NGN:NG NIO:NI NOK:NO NPR:NP OMR:OM PEN:PE PGK:PG PHP:PH
  PKR:PK PLN:PL PYG:PY QAR:QA RON:RO RSD:RS RUB:RU RWF:RW SAR:SA SBD:SB SCR:SC SDG:SD SEK:SE SGD:SG SHP:SH SLE:SL
  SOS:SO SRD:SR SSP:SS STN:ST SYP:SY SZL:SZ THB:TH TJS:TJ TMT:TM TND:TN TOP:TO TRY:TR TTD:TT TWD:TW TZS:TZ UAH:UA
  UGX:UG UYU:UY UZS:UZ VES:VE VND:VN VUV:VU WST:WS YER:YE ZAR:ZA ZMW:ZM ZWG:ZW`;

/** Codes that no region prices in today, but that archived pages show. */
const OTHER_CODES = ["ANG", "BGN", "BYR", "CUC", "HRK", "LTL", "LVL", "PAB", "ZWL"];

export const CURRENCY_BY_REGION: ReadonlyMap<string, string> = new Map(
  words(REGIONS).flatMap((entry) =>
    entry
      .slice(4)
      .split(",")
      .map((region) => [region, entry.slice(0, 3)] as const),
  ),
);

const CODES: ReadonlySet<string> = new Set([...CURRENCY_BY_REGION.values(), ...OTHER_CODES]);

const DOLLARS = `USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL DOP CUP CUC BBD BMD BND BSD BZD FJD GYD JMD KYD LRD
  MOP NAD NIO SBD SRD TTD XCD`;

/** Signs and abbreviations, matched as written, under the currencies that they may stand for. */
const SIGNS: Record<string, string> = {
  [DOLLARS]: "$",
  "JPY CNY": "¥",
  "CNY TWD HKD": "元",
  "CAD NIO": "C$",
  "INR PKR LKR NPR MUR SCR": "₨ Rs Rs. RS. Re. रु रू रु.",
  "CHF XOF XAF XPF CDF RWF": "Fr Fr. fr. ₣",
  "XOF XAF": "CFA FCFA",
  "IRR SAR QAR OMR YER": "﷼ ریال ريال",
  "AED MAD": "درهم Dhs DHS Dh DH",
  "BYN ETB": "Br",
  "BOB VES": "Bs Bs.",
  "RUB BYN": "р. Р. р Р",
  "ALL HNL MDL RON": "L",
  "AWG ANG XCG": "ƒ",
  USD: "US$ U$S U$D $US 美元",
  EUR: "€ 欧元",
  GBP: "£",
  AED: "د.إ",
  AFN: "؋",
  AMD: "֏ դր.",
  AUD: "A$ AU$ $AU",
  AZN: "₼",
  BAM: "KM",
  BDT: "৳ Tk Tk.",
  BHD: "BD د.ب",
  BIF: "FBu",
  BRL: "R$",
  BTN: "Nu.",
  BZD: "BZ$",
  CAD: "CA$ CDN$ Can$ $CA",
  CNY: "CN¥ RMB 人民币",
  CRC: "₡",
  DJF: "Fdj",
  DOP: "RD$",
  DZD: "DA د.ج",
  EGP: "E£ LE L.E. ج.م جنيه",
  ERN: "Nfk",
  GEL: "₾",
  GHS: "₵ GH₵ GH¢",
  GNF: "FG",
  GTQ: "Q",
  HKD: "HK$",
  HRK: "kn",
  HUF: "Ft",
  IDR: "Rp Rp.",
  ILS: '₪ NIS ש"ח ש״ח',
  INR: "₹ र",
  IQD: "د.ع",
  JMD: "J$",
  JOD: "JD د.ا",
  JPY: "円 JP¥",
  KES: "KSh Ksh",
  KHR: "៛",
  KRW: "₩ 원",
  KWD: "KD د.ك",
  KZT: "₸",
  LAK: "₭",
  LYD: "LD د.ل",
  MAD: "د.م.",
  MNT: "₮",
  MOP: "MOP$",
  MRU: "UM",
  MVR: "Rf",
  MWK: "MK",
  MXN: "MX$ Mex$",
  MYR: "RM",
  NAD: "N$",
  NGN: "₦",
  NZD: "NZ$",
  OMR: "ر.ع.",
  PAB: "B/.",
  PEN: "S/ S/.",
  PHP: "₱",
  PYG: "₲ Gs Gs.",
  QAR: "QR ر.ق",
  RUB: "₽ RUR",
  SAR: "SR ر.س",
  SGD: "S$ SG$",
  STN: "Db",
  THB: "฿ บาท",
  TND: "DT د.ت",
  TOP: "T$",
  TRY: "₺ TL",
  TTD: "TT$",
  TWD: "NT$ NTD",
  TZS: "TSh",
  UAH: "₴",
  UGX: "USh",
  UYU: "$U",
  VND: "₫ đ Đ",
  VUV: "VT",
  ZAR: "R",
  ZMW: "ZK",
  ZWL: "Z$",
  // Plainly money, but with no ISO code: a toman is ten rials, and a coin is no currency of the standard.
  "": "تومان ₿",
};

/** Words, matched in lower case, in capitals and with a capital first. */
const CURRENCY_NAMES: Record<string, string> = {
  [DOLLARS]: "dollar dollars peso pesos",
  "SEK NOK DKK ISK": "kr kr. kroner kronor",
  "RUB BYN": "руб руб. рубль рубля рублей",
  "RON MDL": "lei",
  "RSD KWD BHD JOD IQD DZD TND LYD": "dinar dinars dinara",
  "INR PKR LKR NPR": "rupee rupees",
  ALL: "lek lekë",
  BGN: "лв лв. лева",
  BRL: "reais",
  CHF: "chf sfr sfr. franken",
  CNY: "yuan",
  CZK: "kč czk",
  EUR: "eur euro euros евро",
  GBP: "gbp",
  HUF: "forint",
  JPY: "yen",
  KGS: "сом",
  KZT: "тг тг. тенге",
  MKD: "ден ден.",
  PLN: "zł zl pln złotych",
  RSD: "din din. дин дин. рсд",
  THB: "baht",
  UAH: "грн грн. гривень",
  USD: "usd",
  UZS: "сум so'm",
  VND: "vnđ vnd đồng",
};

/** Symbols that are also words, units or model names, and so count only beside what looks like a price. */
export const DOUBTFUL_SYMBOLS: ReadonlySet<string> = new Set(
  words(`ALL AMD ANG BAM BOB COP CRC CUP CVE DOP GEL MAD MOP PEN PHP SOS SSP TOP TRY
    BD Br DA DH DT Db FG JD KM L LD LE MK Q QR R RM SR UM VT ZK kn DIN Din din р Р`),
);

/** Codes that head everyday phrases, such as "TOP 10". */
export const EVERYDAY_WORDS: ReadonlySet<string> = new Set(["ALL", "CUP", "TOP"]);

/** Prices in these have three decimals. The Iraqi dinar has them only on paper. */
export const WITH_THOUSANDTHS: ReadonlySet<string> = new Set(words("BHD JOD KWD LYD OMR TND"));

/** Prices in these have no decimals in practice. */
export const WITHOUT_DECIMALS: ReadonlySet<string> = new Set(
  words("CLP COP HUF IDR IQD IRR ISK JPY KRW PYG UGX VND XAF XOF"),
);

/** A unit of these is worth enough for fuel and parts to be priced to a tenth of a cent. */
export const WITH_TENTHS_OF_CENTS: ReadonlySet<string> = new Set(words("AUD CAD CHF EUR GBP NZD USD"));

export function words(list: string): string[] {
  return list.split(/\s+/).filter(Boolean);
}

/** A currency's sign, code or name, and where it stands in a text. */
export interface CurrencySign {
  symbol: string;
  start: number;
  end: number;
}

function spellings(name: string): string[] {
  return [name, name.toUpperCase(), name.charAt(0).toUpperCase() + name.slice(1)];
}

function entriesOf(table: Record<string, string>, spell: (symbol: string) => string[]): [string, string[]][] {
  return Object.entries(table).flatMap(([codes, symbols]) => {
    const currencies = words(codes);
    return words(symbols)
      .flatMap(spell)
      .map((symbol): [string, string[]] => [symbol, currencies]);
  });
}

const CURRENCIES_BY_SYMBOL = new Map<string, string[]>([
  ...entriesOf(SIGNS, (sign) => [sign]),
  ...entriesOf(CURRENCY_NAMES, spellings),
  ...[...CODES].map((code): [string, string[]] => [code, [code]]),
]);

function longestFirstBy(position: 0 | -1): Map<string | undefined, string[]> {
  const index = new Map<string | undefined, string[]>();
  for (const symbol of [...CURRENCIES_BY_SYMBOL.keys()].sort((a, b) => b.length - a.length)) {
    const key = symbol.at(position);
    index.get(key)?.push(symbol) ?? index.set(key, [symbol]);
  }
  return index;
}

const BY_FIRST_CHARACTER = longestFirstBy(0);
const BY_LAST_CHARACTER = longestFirstBy(-1);

/** The currencies that a symbol, in plain form, may stand for. */
export function currenciesOf(symbol: string): readonly string[] {
  return CURRENCIES_BY_SYMBOL.get(symbol) ?? [];
}

/** Neighbouring elements leave no space between their words, so a change of case is a border too: `złAdd`. */
function splitsWord(plain: string, at: number, symbolLength: number): boolean {
  const before = letterCaseAt(plain, at - 1);
  const after = letterCaseAt(plain, at);
  if (!before || !after) return false;
  if (symbolLength === 1 || before === after) return true;
  return before === "upper" && (letterCaseAt(plain, at - 3) !== "upper" || letterCaseAt(plain, at - 2) !== "upper");
}

export function symbolStartingAt(plain: string, start: number): CurrencySign | undefined {
  for (const symbol of BY_FIRST_CHARACTER.get(plain[start]) ?? []) {
    const end = start + symbol.length;
    if (plain.startsWith(symbol, start) && !splitsWord(plain, end, symbol.length)) return { symbol, start, end };
  }
  return undefined;
}

/** The symbol that ends at `end` and starts no earlier than `floor`. */
export function symbolEndingAt(plain: string, end: number, floor: number): CurrencySign | undefined {
  for (const symbol of BY_LAST_CHARACTER.get(plain[end - 1]) ?? []) {
    const start = end - symbol.length;
    if (start < floor || !plain.startsWith(symbol, start)) continue;
    if (!splitsWord(plain, start, symbol.length)) return { symbol, start, end };
  }
  return undefined;
}
