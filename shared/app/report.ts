// Where the owner's products stand against the competitors'.

export { readRates } from "../files/rates.ts";
export {
  type ComparedProduct,
  type CompareOptions,
  type Comparison,
  compare,
  type Quote,
} from "../products/compare.ts";
export { reportColumns } from "../products/formats/columns.ts";
export { fileOfReport, notesOf, REPORT_MEDIA_TYPES, undercutOnly } from "../products/formats/files.ts";
export {
  type Cell,
  changesSheet,
  headlineOf,
  productsSheet,
  ratesText,
  type Sheet,
  shopsSheet,
  standingText,
} from "../products/formats/sheets.ts";
export { ECB_RATES } from "../products/offers/rates.ts";
export { overviewOfCatalog, overviewOfShops, type ProductOverview } from "../products/overview.ts";
export { amountOf, bestOffers, isCurrent, type Offer, type ReportLine } from "../products/report/lines.ts";
export { type Report, reportOf } from "../products/report/report.ts";
export { sendReport } from "../products/scheduled-report.ts";
export { requireCatalog } from "../store/catalog.ts";
