import { useEffect, useMemo, useState } from "preact/hooks";
import type { ComparedProduct, Quote } from "../../../shared/app/report.ts";
import type { ProductPage } from "../../server/views/row-cache.ts";
import type { RowStory } from "../../server/views/row-story.ts";
import type { Line } from "../chart/lines.ts";
import { StepChart } from "../chart/step-chart.tsx";
import { PERIODS, rowLink, storyPath } from "../parts/row-drawer.tsx";
import { useSearch } from "../parts/search.ts";
import { stockText } from "../parts/values.tsx";
import { api, useApi, withQuery } from "../services/api.ts";
import { counted } from "../services/format.ts";
import { hereWith, setParameters, useLocation } from "../services/router.ts";
import { Badge } from "../ui/badge.tsx";
import { Search, Segments } from "../ui/field.tsx";
import { OutsideLink } from "../ui/outside-link.tsx";
import { Card, Page } from "../ui/page.tsx";
import { offsetOf, Pager } from "../ui/pager.tsx";
import { Await, Empty, Failure, Loading } from "../ui/states.tsx";
import { Table } from "../ui/table.tsx";

const BY = [
  ["", "By barcode or likeness"],
  ["name", "By exact name"],
] as const;
/** As many as there are colours. */
const MOST_LINES = 6;

export function Compare() {
  const { search, box } = useSearch();
  const { by = "", product: code, offset: from = null } = Object.fromEntries(useLocation().searchParams);
  const offset = offsetOf(from);
  const page = useApi<ProductPage>(withQuery("/products", { by, search, offset }));
  const match = (chosen: string): void => setParameters({ by: chosen, offset: null, product: null });
  return (
    <Page
      title="Compare"
      lead="The products that you watch in more than one shop."
      actions={<Segments label="Match products" choices={BY} value={by} onChange={match} />}
    >
      <Await of={page}>
        {({ products, total }) => {
          const chosen = products.find((one) => one.code === code) ?? products[0];
          if (!total && !search) return <NoProducts />;
          return (
            <div class="split">
              <Card isFlush actions={<Search label="Search products" {...box} />}>
                {!total && <Empty title="No product matches">The search looks at names and barcodes.</Empty>}
                <ul class="products">
                  {products.map((product) => (
                    <ProductItem key={product.code} product={product} isChosen={product === chosen} />
                  ))}
                </ul>
                <Pager offset={offset} total={total} />
              </Card>
              {chosen && <Prices key={chosen.code} product={chosen} />}
            </div>
          );
        }}
      </Await>
    </Page>
  );
}

const NoProducts = () => (
  <Card>
    <Empty icon="compare" title="No product is in two shops yet">
      Watch the same product in another shop.
    </Empty>
  </Card>
);

function ProductItem({ product: { code, name, quotes }, isChosen }: { product: ComparedProduct; isChosen: boolean }) {
  const best = quotes.filter(({ isCheapest }) => isCheapest);
  return (
    <li>
      <a href={hereWith({ product: code })} aria-current={isChosen}>
        <span class="name clipped">{name}</span>
        <strong>{best[0]?.price?.text}</strong>
        <span class="hint clipped">
          {counted(quotes.length, "offer")}
          {best.length === 1 && ` · cheapest at ${best[0]?.shop}`}
        </span>
      </a>
    </li>
  );
}

function Prices({ product: { name, quotes } }: { product: ComparedProduct }) {
  const [since, setSince] = useState("");
  const charted = useMemo(() => quotes.slice(0, MOST_LINES), [quotes]);
  const { lines, error } = useLines(charted, since);
  return (
    <Card
      isFlush
      title={name}
      actions={<Segments label="Period" choices={PERIODS} value={since} onChange={setSince} />}
    >
      <div class="card-body stack">
        {error && <Failure message={error} />}
        {!lines && !error && (
          <div class="chart-box">
            <Loading />
          </div>
        )}
        {[...new Set(lines?.map(({ series }) => series.currency))].map((currency) => (
          <StepChart
            key={currency}
            label={`Prices of ${name} over time`}
            lines={lines?.filter(({ series }) => series.currency === currency) ?? []}
          />
        ))}
      </div>
      <Table label="Offers" kind="linked ruled">
        <thead>
          <tr>
            <th>Shop</th>
            <th class="number">Price</th>
            <th>Availability</th>
            <th class="roomy">Page</th>
          </tr>
        </thead>
        <tbody>
          {quotes.map((quote) => (
            <QuoteRow key={quote.watch + quote.ref} quote={quote} />
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

/** By name, so that a shop keeps its colour from product to product. */
function useLines(quotes: Quote[], since: string): { lines: Line[] | undefined; error: string | undefined } {
  const [state, setState] = useState<{ lines?: Line[]; error?: string }>({});
  useEffect(() => {
    const stopping = new AbortController();
    const linesOf = async ({ watch, shop, ref }: Quote): Promise<Line[]> => {
      const story = await api<RowStory>(storyPath(watch, ref, since), { signal: stopping.signal });
      return story.series.slice(0, 1).map((series) => ({ label: shop, story, series }));
    };
    Promise.all(quotes.toSorted((a, b) => a.shop.localeCompare(b.shop)).map(linesOf)).then(
      (lines) => setState({ lines: lines.flat() }),
      (error: Error) => stopping.signal.aborted || setState({ error: error.message }),
    );
    return () => stopping.abort();
  }, [quotes, since]);
  return { lines: state.lines, error: state.error };
}

const NOTES: Partial<Record<NonNullable<Quote["note"]>, string>> = {
  stale: "Stale",
  paused: "Paused",
  unsure: "Unsure",
  "currency unknown": "Not ranked: set the watch's currency",
};

const QuoteRow = ({
  quote: { watch, shop, ref, url, price, availability, note, differences, isCheapest },
}: {
  quote: Quote;
}) => (
  <tr>
    <th scope="row">
      <span class="cluster">
        <a class="name cover" href={rowLink(watch, ref)}>
          {shop}
        </a>
        {isCheapest && <Badge tone="good">Cheapest</Badge>}
        {note && NOTES[note] && <Badge tone="warn">{NOTES[note]}</Badge>}
      </span>
    </th>
    <td class="number">
      <strong>{price?.text ?? "—"}</strong>
      {differences.length > 0 && <div class="hint">{differences.join("; ")}</div>}
    </td>
    <td class="when">{stockText(availability ?? "")}</td>
    <td class="muted roomy">
      <OutsideLink url={url}>{new URL(url).hostname}</OutsideLink>
    </td>
  </tr>
);
