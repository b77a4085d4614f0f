import type { ComponentChildren } from "preact";
import { type Field, isFigure, textOf } from "../../../../shared/app/basics.ts";
import type { Roles } from "../../../server/views/roles.ts";
import type { RowPage, ShownRow } from "../../../server/views/row-page.ts";
import { Sparkline } from "../../chart/sparkline.tsx";
import { rowLink } from "../../parts/row-drawer.tsx";
import { Percent, Stock, Traced } from "../../parts/values.tsx";
import { whyLink } from "../../parts/why/link.ts";
import { momentOf, spaced } from "../../services/format.ts";
import { setParameters, useLocation } from "../../services/router.ts";
import { Icon } from "../../ui/icon.tsx";
import { OutsideLink } from "../../ui/outside-link.tsx";
import { Table } from "../../ui/table.tsx";

/** The title comes first and the figure next. A column that is empty on this page is left out, unless it is sorted by. */
function columnsOf(
  { fields, roles, rows }: RowPage,
  sort: string | null,
): { title: Field | undefined; others: Field[] } {
  const title = fields.find(({ name }) => name === roles.title) ?? fields.find(({ name }) => name !== roles.figure);
  const isFilled = ({ name }: Field): boolean => name === sort || rows.some(({ values }) => values[name]);
  const others = fields.filter((field) => field !== title && field.name !== roles.figure && field.name !== roles.link);
  return { title, others: others.filter(isFilled) };
}

export function RowTable({ name, page }: { name: string; page: RowPage }) {
  const { title, others } = columnsOf(page, useLocation().searchParams.get("sort"));
  const { roles, rows } = page;
  return (
    <Table label="Rows" kind="rows linked">
      <thead>
        <tr>
          {title ? <Sorter field={title.name} /> : <th>Row</th>}
          {roles.figure && <Sorter field={roles.figure} kind="number" />}
          {roles.figure && <Sorter field="_move" text="Last move" />}
          {roles.figure && <th class="roomy">30 days</th>}
          {others.map((field) => (
            <Sorter key={field.name} field={field.name} kind={isFigure(field) ? "number" : ""} />
          ))}
          <th>
            <span class="unseen">Page</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => {
          const text = textOf(row.values[title?.name ?? ""]) || "Untitled";
          return (
            <tr key={row.ref}>
              <th scope="row" class="lead-cell">
                <span class="titled">
                  <a class="name cover" href={rowLink(name, row.ref)}>
                    <span class={title?.prose ? "passage" : "lines"}>{text}</span>
                  </a>
                  {row._unsure && (
                    <a
                      class="badge warn"
                      href={whyLink(name, row.ref, { field: row._unsure[0] })}
                      title={`As last known: ${row._unsure.join(", ")}`}
                    >
                      Unsure
                    </a>
                  )}
                  {row.isMissed && (
                    <span
                      class="badge warn"
                      title="The last check did not find it. It counts as removed if it stays away."
                    >
                      Missing
                    </span>
                  )}
                  {row.isStale && (
                    <span class="badge warn" title="Its page's last check failed">
                      Stale
                    </span>
                  )}
                </span>
              </th>
              {roles.figure && <FigureCells watch={name} row={row} figure={roles.figure} />}
              {others.map((field) => (
                <Cell key={field.name} watch={name} row={row} field={field} roles={roles} />
              ))}
              <td class="actions">
                <OutsideLink url={textOf(row.values[roles.link ?? ""]) || row.url}>
                  <Icon name="external" />
                  <span class="unseen">Open {text} on its site</span>
                </OutsideLink>
              </td>
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}

/** Up, down, and back to the page's own order. */
function Sorter({ field, text = spaced(field), kind }: { field: string; text?: string; kind?: string }) {
  const { searchParams } = useLocation();
  const state =
    searchParams.get("sort") !== field ? undefined : searchParams.get("order") === "desc" ? "descending" : "ascending";
  const next = {
    sort: state === "descending" ? null : field,
    order: state === "ascending" ? "desc" : null,
    offset: null,
  };
  return (
    <th class={kind} aria-sort={state}>
      <button type="button" class="sorter" onClick={() => setParameters(next)}>
        {text}
        <Icon name={state === "descending" ? "down" : "up"} />
      </button>
    </th>
  );
}

interface CellProps {
  watch: string;
  row: ShownRow;
}

/** A price opens on its archived page, and so does any value that is unsure. */
function CellValue({
  watch,
  row,
  field,
  isPrice,
  children,
}: CellProps & { field: string; isPrice?: boolean; children: ComponentChildren }) {
  const isUnsure = row._unsure?.includes(field);
  const isTraced = isUnsure || (isPrice && !!row.values[field]);
  return (
    <Traced href={isTraced && whyLink(watch, row.ref, { field })} isUnsure={isUnsure}>
      {children || (isUnsure && "—")}
      {isUnsure && <span class="unseen">, unsure</span>}
    </Traced>
  );
}

const FigureCells = ({ watch, row, row: { values, move, trend }, figure }: CellProps & { figure: string }) => (
  <>
    <td class="number">
      <strong>
        <CellValue watch={watch} row={row} field={figure} isPrice>
          {textOf(values[figure]) || "—"}
        </CellValue>
      </strong>
    </td>
    <td>
      {move && (
        <span class="move" title={momentOf(move.at)}>
          <Percent percent={move.percent} />
          <span class="muted was">was {textOf(move.before)}</span>
        </span>
      )}
    </td>
    <td class="roomy">
      <Sparkline samples={trend} />
    </td>
  </>
);

function Cell({ watch, row, field, roles }: CellProps & { field: Field; roles: Roles }) {
  const { values, isInStock, _unsure } = row;
  const text = textOf(values[field.name]);
  if (isFigure(field) || _unsure?.includes(field.name))
    return (
      <td class={isFigure(field) ? "number" : undefined}>
        <CellValue watch={watch} row={row} field={field.name} isPrice={field.type === "money"}>
          {text}
        </CellValue>
      </td>
    );
  if (field.name === roles.stock && isInStock !== null)
    return (
      <td>
        <Stock text={text} isInStock={isInStock} />
      </td>
    );
  return (
    <td class="muted">
      <span class="clipped cell">{field.type === "link" && text ? <OutsideLink url={text} /> : text}</span>
    </td>
  );
}
