import type { SheetPreview } from "../../server/products/import-routes.ts";
import { count, counted } from "../services/format.ts";
import { setParameters } from "../services/router.ts";
import { typedIn } from "../ui/field.tsx";
import { Notice } from "../ui/states.tsx";
import { Table } from "../ui/table.tsx";
import { changesText } from "./import-progress.tsx";

/** Before a column's header, in the address. */
export const COLUMN = "column.";

const MOST_NAMED_SHOPS = 8;

export function Findings({ preview: { plan, columns, warnings, warningCount } }: { preview: SheetPreview }) {
  if (!plan) return null;
  const { products, removed, shops, replacesOwnShop } = plan;
  const named = shops.slice(0, MOST_NAMED_SHOPS).map(({ shop, pages }) => `${shop} (${counted(pages, "page")})`);
  const others = shops.length - named.length;
  const sentences = [
    shops.length
      ? `It watches ${named.join(", ")}${others ? ` and ${count(others)} more` : ""}.`
      : "The sheet has no competitors' addresses, so the products are matched with the shops that you watch.",
    removed &&
      `The sheet replaces your products, and ${count(removed)} of those ${removed > 1 ? "are" : "is"} not in it.`,
    replacesOwnShop && "It takes the place of the watch of your own shop.",
  ];
  return (
    <>
      <Notice tone={removed ? "warn" : "accent"} title={`${counted(products, "product")}: ${changesText(plan)}`}>
        {sentences.filter(Boolean).join(" ")}
      </Notice>
      {!columns.some(({ role }) => role === "price") && (
        <Notice tone="warn">No column is taken for your price, so no gap can be shown. Choose one below.</Notice>
      )}
      {warningCount > 0 && (
        <Notice
          tone="warn"
          title={`${counted(warningCount, "cell")} cannot be used as ${warningCount > 1 ? "they are" : "it is"}`}
        >
          <ul class="waiting">
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
            {warningCount > warnings.length && <li>And {count(warningCount - warnings.length)} more.</li>}
          </ul>
        </Notice>
      )}
    </>
  );
}

export const Columns = ({
  preview: { columns, meanings },
  roles,
}: {
  preview: SheetPreview;
  roles: Record<string, string>;
}) => (
  <Table label="Columns" kind="sheet-columns">
    <thead>
      <tr>
        <th>Column</th>
        <th>Taken for</th>
      </tr>
    </thead>
    <tbody>
      {columns.map(({ header, samples, role }, at) => (
        <tr key={at}>
          <th scope="row">
            <span class="name">{header}</span>
            <span class="hint clipped">{samples.join(" · ") || "Empty"}</span>
          </th>
          <td>
            <select
              class="input"
              aria-label={`${header} is taken for`}
              value={(Object.hasOwn(roles, header) ? roles[header] : role) ?? ""}
              onChange={(event) => setParameters({ [COLUMN + header]: typedIn(event) })}
            >
              {!role && <option value="">what its header says</option>}
              {Object.entries(meanings).map(([one, meaning]) => (
                <option key={one} value={one}>
                  {meaning}
                </option>
              ))}
            </select>
          </td>
        </tr>
      ))}
    </tbody>
  </Table>
);
