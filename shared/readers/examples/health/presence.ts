import { placeOnPage } from "../../../html/outline.ts";
import { commonAncestor, type Page, type PageNode, TEXT } from "../../../html/page.ts";
import { maxBy, spread } from "../../../lists.ts";
import type { Recall } from "../../../model/check.ts";
import type { Layout } from "../../../rows/key.ts";
import { identifies } from "../../../rows/pair.ts";
import { type Field, type Row, textOf } from "../../../values/value.ts";
import { locate, type Occurrence } from "../locate/locate.ts";
import { isAside } from "../locate/place.ts";
import type { Known, View } from "./view.ts";

const MOST_PLACES = 40;

/** Where a page has a row's value for a field. */
export function whereIs(page: Page, row: Row, { name, type }: Field): Occurrence[] {
  const text = textOf(row[name]);
  return text ? locate(page, text, type) : [];
}

/** The places where a page has all of these fields of a row close together: a node of the first field for each. */
export function sightingsOf(
  page: Page,
  row: Row,
  fields: Field[],
  { whole = false, limit = MOST_PLACES } = {},
): PageNode[] {
  const found = fields
    .filter(({ name }) => row[name])
    .map((field) =>
      whereIs(page, row, field).filter(
        ({ isPart, attribute }) => !(whole && isPart) && (!attribute || field.type === "link"),
      ),
    );
  const rarest = maxBy(found, ({ length }) => -length) ?? [];
  const isBeside = (anchor: PageNode, others: Occurrence[]): boolean =>
    others.some(({ node }) => {
      if (Math.abs(node.order - anchor.order) > 300) return false;
      const around = commonAncestor([anchor, node]);
      return around.lastOrder - around.order < 300 && !/^(tbody|table|ul|ol|body)$/.test(around.tag);
    });
  return rarest
    .slice(0, limit)
    .map(({ node }) => node)
    .filter((node) => found.every((others) => others === rarest || isBeside(node, others)));
}

/** The sets of fields by which a row may be recognised: its key, then any other field that tells rows apart. */
export function namingFields({ fields, key }: Layout, rows: Row[]): Field[][] {
  return [
    key,
    ...fields
      .filter((field) => !(key.length === 1 && key[0] === field) && identifies(field, rows))
      .map((field) => [field]),
  ];
}

/** Whether a node is hidden or off to the side, or stands where the last healthy page had something other than rows. */
export function wasAside(node: PageNode, { memory }: Known): boolean {
  const element =
    node.tag === "#part"
      ? (node.children.find(({ tag }) => tag !== TEXT) ?? (node.parent as PageNode))
      : node.children.length || node.end === node.start
        ? node
        : (node.parent as PageNode);
  return memory.outline.includes(placeOnPage(element)) || (!memory.isAside && isAside(element));
}

/** More rows than this are sampled. */
const MOST_SOUGHT = 300;

/** For each known row that the wrapper did not return and the page still has, where it stands. */
export function unreadOn(view: View, known: Known): PageNode[] {
  const namings = namingFields(view.layout, known.rows);
  for (const fields of view.survivors.length ? namings.slice(0, 1) : namings) {
    const nodes = spread(view.missing, MOST_SOUGHT).flatMap(
      (row) => sightingsOf(view.page, row, fields).find((node) => !wasAside(node, known)) ?? [],
    );
    if (nodes.length) return nodes;
  }
  return [];
}

export function recallOf(view: View, known: Known): Recall | undefined {
  if (!known.rows.length) return undefined;
  const found = view.survivors.length;
  const unread = Math.round(unreadOn(view, known).length * Math.max(1, view.missing.length / MOST_SOUGHT));
  return { known: known.rows.length, present: found + unread, found };
}
