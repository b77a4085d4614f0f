import type { ComponentChildren } from "preact";
import type { MatrixPage, ShownLine, ShownOffer } from "../../server/products/matrix-routes.ts";
import { hereWith, navigate, setParameters, useLocation } from "../services/router.ts";
import { Icon } from "../ui/icon.tsx";
import { Table } from "../ui/table.tsx";
import { moneyText, signedPercent } from "./money.ts";

export function MatrixTable({ page: { of, lines, shops, hasCosts } }: { page: MatrixPage }) {
  const isOurs = of === "catalog";
  return (
    <Table label="Products by shops" kind="matrix linked">
      <thead>
        <tr>
          <Heading sort="name" kind="lead-cell">
            Product
          </Heading>
          {isOurs && <Heading sort="price">Ours</Heading>}
          {isOurs && hasCosts && (
            <Heading sort="margin" kind="number roomy">
              Margin
            </Heading>
          )}
          <Heading sort="lowest">Cheapest</Heading>
          <Heading
            sort={isOurs ? "gap" : "spread"}
            first="desc"
            hint={
              isOurs
                ? "How far our price is above the cheapest, as a share of ours"
                : "How far the dearest shop is above the cheapest"
            }
          >
            {isOurs ? "Gap" : "Spread"}
          </Heading>
          {shops.map(({ shop }) => (
            <Heading key={shop} sort={`at:${shop}`} kind="number shop roomy" hint={shop} label={shop}>
              <span class="shop-name">
                {shop.split(/(?=\.)/).map((part) => (
                  <span key={part}>{part}</span>
                ))}
              </span>
            </Heading>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => (
          <Line key={line.id} {...{ line, shops, isOurs, hasCosts }} />
        ))}
      </tbody>
      {shops.some(({ index }) => index) && (
        <tfoot class="roomy">
          <tr>
            <th scope="row" class="lead-cell">
              Price index <span class="hint">All products, ours as 100</span>
            </th>
            <td colSpan={hasCosts ? 4 : 3} />
            {shops.map(({ shop, index }) => (
              <td key={shop} class="number shop">
                {index?.toFixed(1) ?? "—"}
              </td>
            ))}
          </tr>
        </tfoot>
      )}
    </Table>
  );
}

interface HeadingProps {
  sort: string;
  kind?: string;
  hint?: string;
  label?: string;
  /** The order that the first click gives. */
  first?: "asc" | "desc";
  children: ComponentChildren;
}

function Heading({ sort, kind = "number", hint, label, first = "asc", children }: HeadingProps) {
  const { searchParams } = useLocation();
  const order = searchParams.get("sort") === sort ? (searchParams.get("order") ?? "asc") : undefined;
  const next = order ? (order === "asc" ? "desc" : "asc") : first;
  return (
    <th scope="col" class={kind} aria-sort={order ? (order === "asc" ? "ascending" : "descending") : undefined}>
      <button
        type="button"
        class="sorter"
        title={hint}
        aria-label={label}
        onClick={() => setParameters({ sort, order: next, offset: null })}
      >
        {children}
        <Icon name={(order ?? first) === "asc" ? "up" : "down"} />
      </button>
    </th>
  );
}

function Line({
  line,
  shops,
  isOurs,
  hasCosts,
}: { line: ShownLine; isOurs: boolean } & Pick<MatrixPage, "shops" | "hasCosts">) {
  const { id, name, sku, price, why, lowest, lowestShop, marginPercent, spreadPercent, belowMap } = line;
  const href = hereWith({ product: id });
  // The name's cell stays in view as the table scrolls, so its link cannot cover the row.
  const open = ({ target }: MouseEvent): unknown => (target as Element).closest("a") || navigate(href);
  return (
    <tr onClick={open}>
      <th scope="row" class="lead-cell">
        <a class="name cover lines" href={href}>
          {name}
        </a>
        {sku && sku !== name && <span class="hint clipped">{sku}</span>}
      </th>
      {isOurs && (
        <td class="number">
          {moneyText(price)}
          {price && why && <span class="hint">{why}</span>}
        </td>
      )}
      {isOurs && hasCosts && (
        <td class="number roomy muted">{marginPercent === null ? "—" : `${marginPercent.toFixed(1)}%`}</td>
      )}
      <td class="number">
        {lowest ? <strong>{moneyText(lowest)}</strong> : <span class="muted">—</span>}
        <span class="hint clipped at">{lowestShop}</span>
      </td>
      <td class="number">
        {isOurs ? (
          <Gap line={line} />
        ) : spreadPercent === null ? (
          <span class="muted">—</span>
        ) : (
          signedPercent(spreadPercent)
        )}
        {belowMap && <span class="hint below">below minimum</span>}
      </td>
      {shops.map(({ shop }) => (
        <td key={shop} class="number shop roomy">
          <Price offer={line.offers.find((one) => one.shop === shop)} line={line} />
        </td>
      ))}
    </tr>
  );
}

export function Gap({ line: { gapPercent, undercut } }: { line: Pick<ShownLine, "gapPercent" | "undercut"> }) {
  if (gapPercent === null) return <span class="muted">—</span>;
  return (
    <span class={`gap-figure ${undercut ? "bad" : gapPercent ? "good" : "neutral"}`}>{signedPercent(gapPercent)}</span>
  );
}

export const isLowest = ({ why, comparable }: ShownOffer, { lowest }: Pick<ShownLine, "lowest">): boolean =>
  !why && Number(comparable?.amount) === Number(lowest?.amount);

/** The price that the shop states, where the one that is compared is another. */
export const statedText = ({ price, comparable }: ShownOffer): string =>
  price &&
  comparable &&
  (price.amount !== comparable.amount || (price.currency ?? comparable.currency) !== comparable.currency)
    ? `from ${moneyText(price)}`
    : "";

function Price({ offer, line }: { offer: ShownOffer | undefined; line: ShownLine }) {
  if (!offer) return <span class="muted">—</span>;
  const { why, comparable, price, notes } = offer;
  const isUnder = !why && line.undercut && Number(comparable?.amount) < Number(line.price?.amount);
  const marks = [why && "muted", isUnder && "under", isLowest(offer, line) && "lowest"];
  return (
    <>
      {price && (
        <span class={marks.filter(Boolean).join(" ")}>
          {isUnder && <Icon name="down" />}
          {moneyText(comparable ?? price)}
          {isUnder && <span class="unseen">, under ours</span>}
        </span>
      )}
      <span class="hint">{why || statedText(offer) || notes[0]}</span>
    </>
  );
}
