import type { Context } from "./rivals.ts";
import type { Signals } from "./signals.ts";

export interface Weights {
  pair: Record<keyof Signals | "base", number>;
  context: Record<keyof Context | "base", number>;
}

/**
 * Log-odds for each signal, as `npm run bench -- matching-fit FOLDER` prints them. They were fitted on the training
 * pairs of WDC (Primpeli, Peeters and Bizer, 2019) and of Magellan's Abt-Buy and Walmart-Amazon (Mudgal and others,
 * 2018), as github.com/megagonlabs/ditto splits them. None has barcodes, and only the last has brands and models.
 */
export const WEIGHTS: Weights = {
  pair: {
    base: -1.29,
    wordsOfBoth: 0.22,
    wordsOfOne: 1.59,
    leadOfOne: 1.41,
    wordReplaced: -0.99,
    wordAdded: -1.75,
    numberReplaced: -0.5,
    markReplaced: -0.2,
    firstWordReplaced: -0.81,
    codeSame: 1.27,
    codeFound: 4.79,
    codeNear: -1.7,
    codeAdded: -0.2,
    codeSuffix: -0.67,
    firstCodesDiffer: -1.52,
    modelsDiffer: -2.24,
    brandsDiffer: -2.04,
    measuresSame: 1.41,
    measuresDiffer: -1.7,
    packsDiffer: -1.96,
    packAdded: -1.1,
    coloursSame: 0.86,
    coloursDiffer: -2.84,
    firstColoursDiffer: -1.62,
    wearersDiffer: -1.91,
    editionsDiffer: -1.18,
    setAdded: -0.65,
    accessoryAdded: -0.11,
  },
  context: {
    base: 0.95,
    ownOdds: 1.2,
    rivalled: -2.16,
    backed: 1.43,
  },
};

export function probability<Name extends string>(
  signals: Record<Name, number>,
  weights: Record<NoInfer<Name> | "base", number>,
): number {
  let odds = weights.base;
  for (const name in signals) odds += weights[name] * signals[name];
  return 1 / (1 + Math.exp(-odds));
}
