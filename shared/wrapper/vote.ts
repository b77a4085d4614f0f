import { maxBy } from "../lists.ts";

const SEED_VOTERS = 4;

/**
 * Lets examples settle each other's doubts: takes one option from each list, so that the options are good
 * and as alike as can be. Every list must have an option.
 */
export function vote<Option>(
  lists: Option[][],
  merit: (option: Option) => number,
  likeness: (a: Option, b: Option) => number,
): Option[] {
  const merits = new Map(lists.flat().map((option) => [option, merit(option)]));
  let best = { total: -Infinity, chosen: [] as Option[] };
  for (const [seedIndex, seeds] of lists.slice(0, SEED_VOTERS).entries()) {
    for (const seed of seeds) {
      const worth = (option: Option): number =>
        (merits.get(option) as number) + (option === seed ? 0 : likeness(seed, option));
      const chosen = lists.map((options, index) => (index === seedIndex ? seed : (maxBy(options, worth) as Option)));
      const total = chosen.reduce((sum, option) => sum + worth(option), 0);
      if (total > best.total + 1e-9) best = { total, chosen };
    }
  }
  return best.chosen;
}
