import { InputError } from "../../errors.ts";
import type { Reader } from "../../model/reader.ts";
import { examplesReader } from "../examples/reader.ts";
import type { TextWrapper } from "./wrapper.ts";

export const textReader = {
  ...examplesReader,
  suits: (_, { kind, select }) => kind === "text" || !!select,
  learn() {
    throw new InputError("A page's text cannot be watched yet.");
  },
} as Reader as Reader<TextWrapper>;
