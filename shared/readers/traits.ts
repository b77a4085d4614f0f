import type { ReaderName, Shape, StoredWrapper, Traits, WrapperField } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import { keyText } from "../rows/key.ts";
import type { PairBy } from "../rows/pair.ts";
import type { Row } from "../values/value.ts";
import { DATA_TRAITS } from "./data/wrapper.ts";
import { EXAMPLES_TRAITS } from "./examples/traits.ts";
import { OFFERS_TRAITS } from "./offers/traits.ts";
import { TEXT_TRAITS } from "./text/wrapper.ts";

export { reshaped, type WithPatterns } from "./fields/reshape.ts";

const TRAITS: Record<ReaderName, Traits> = {
  examples: EXAMPLES_TRAITS,
  offers: OFFERS_TRAITS,
  text: TEXT_TRAITS,
  data: DATA_TRAITS,
};

type Read = Pick<Watch, "reader">;

export const traitsOf = ({ reader }: Read): Traits => TRAITS[reader];

export const shapeOf = (watch: Read, wrapper: StoredWrapper): Shape => traitsOf(watch).shapeOf(wrapper);

/** The fields of a watch's rows: its wrapper's, then those from each row's own page. */
export const fieldsOf = ({ follow }: Pick<Watch, "follow">, { fields }: StoredWrapper): WrapperField[] =>
  follow ? [...fields, ...follow.fields] : fields;

/** What tells a row from the others of its page, as a person reads it. */
export const keyOfRow = (row: Row, watch: Pick<Watch, "reader" | "key">): string =>
  keyText(row, watch.key, traitsOf(watch).keyedBy);

export const pairByOf = (watch: Read, wrapper: StoredWrapper): PairBy =>
  traitsOf(watch).keyedBy === "first" ? "first-key" : shapeOf(watch, wrapper).isList ? "key" : "place";
