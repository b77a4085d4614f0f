import type { Traits } from "../../model/reader.ts";
import type { Memory } from "./health/memory.ts";
import { isDetail, isFormerPrice, type Wrapper } from "./wrapper/wrapper.ts";

export const EXAMPLES_TRAITS: Traits<Wrapper, Memory> = {
  noun: "row",
  keyedBy: "all",
  taughtWith: "row",
  silenceIsStock: true,
  memoryByField: "fields",
  inHindsight: (earlier, later) => ({ ...later, places: [...earlier.places, ...later.places] }),
  shapeOf: (wrapper) => ({
    kind: isDetail(wrapper) ? "detail" : "listing",
    isList: !isDetail(wrapper),
    prices: wrapper.fields
      .filter((one) => one.type === "money" && !isFormerPrice(wrapper, one))
      .map(({ name }) => name),
    shown: wrapper.fields,
  }),
};
