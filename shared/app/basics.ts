// The words that the hosts share with the core. It is light to load, and runs in a browser too.

export { type Period, parsePeriod } from "../history/period.ts";
export { groupedBy, once } from "../lists.ts";
export { checkedAddress, hostOf } from "../model/address.ts";
export { type Capture, type Change, type Check, hasRows, isHealthy, type Recall, type Status } from "../model/check.ts";
export { isEntry } from "../model/entry.ts";
export type { Job, Target } from "../model/job.ts";
export type { DatedLine, Move } from "../model/message.ts";
export { OFFER_FIELDS, type Offer } from "../model/offer.ts";
export type {
  Action,
  Branch,
  DataPath,
  PickKind,
  PickState,
  Place,
  Pointer,
  Preview,
  PreviewColumn,
  PreviewRow,
  RowMarks,
  Twig,
} from "../model/picker.ts";
export type { RawPage, RowsPreview, Shape, StoredWrapper, Teaching, WrapperField } from "../model/reader.ts";
export { sourceOf } from "../model/source.ts";
export { givenUrlOf, hasManyTargets, type Watch } from "../model/watch.ts";
export type { Courier, Delivery } from "../ports/courier.ts";
export type { Destination } from "../ports/destination.ts";
export { type Fetched, type FetchedBody, pageOrThrow } from "../ports/fetcher.ts";
export type { Clock } from "../ports/storage.ts";
export type { HostMessage, RepairMessage, World } from "../ports/world.ts";
export type { Difference } from "../rows/diff.ts";
export { mapped } from "../streams.ts";
export { counted, foldedName, quoted, sizeText } from "../text.ts";
export { DAY_MS, formatDuration, HOUR_MS, isoOf, MINUTE_MS, parseDuration, roughly } from "../time.ts";
export { gtin14 } from "../values/gtin.ts";
export { fieldFor, type Role, titleOfRow } from "../values/roles.ts";
export {
  currencyOf,
  type Example,
  FIELD_TYPES,
  type Field,
  type FieldType,
  isFigure,
  magnitudeOf,
  type Row,
  textOf,
  type Value,
} from "../values/value.ts";
