/** What happens here in place of a setting that both tools have. */
export const INSTEAD_OF = {
  waiting: "The page is read once it has come to rest.",
  timeout: "A page has 30 s to arrive.",
  sorting: "Blocks that only move are no change, but for short ones.",
};
