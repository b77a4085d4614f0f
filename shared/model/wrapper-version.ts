import type { Capture } from "./check.ts";

export interface WrapperVersion {
  hash: string;
  atMs: number;
  origin: "added" | "repaired" | "taught" | "markup";
  /** For a reader that goes on learning, the pages that it was learned from, in the order of its examples. */
  examplePages?: Capture[] | undefined;
  /** By field, the header or label that it stood under where this version was verified or taught. */
  captions?: Record<string, string[]> | undefined;
}
