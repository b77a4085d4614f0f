// Matching two tables of products, with nothing stored.

export { type ItemTable, readItems } from "../files/items.ts";
export { matchItems } from "../matching/match.ts";
