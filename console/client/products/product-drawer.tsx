import { useEffect, useState } from "preact/hooks";
import type { ProductDetail } from "../../server/products/matrix-routes.ts";
import type { RowStory } from "../../server/views/row-story.ts";
import type { Line } from "../chart/lines.ts";
import { StepChart } from "../chart/step-chart.tsx";
import { PERIODS, rowLink, storyPath } from "../parts/row-drawer.tsx";
import { Ago } from "../parts/values.tsx";
import { api, useAction, useApi, withQuery } from "../services/api.ts";
import { setParameters, watchPath } from "../services/router.ts";
import { Badge } from "../ui/badge.tsx";
import { Button, isRepeat } from "../ui/button.tsx";
import { Drawer } from "../ui/drawer.tsx";
import { Segments } from "../ui/field.tsx";
import { OutsideLink } from "../ui/outside-link.tsx";
import { Await, Failure, Loading, Notice } from "../ui/states.tsx";
import { Stat, Stats } from "../ui/stats.tsx";
import { answer, useAnswerStamp } from "./answers.ts";
import { Gap, isLowest, statedText } from "./matrix-table.tsx";
import { moneyText } from "./money.ts";
import { productsPath, type Scope } from "./scope.ts";

type Offer = ProductDetail["offers"][number];

export function ProductDrawer({ id, scope }: { id: string; scope: Scope }) {
  const product = useApi<ProductDetail>(withQuery("/matrix/product", { ...scope, id }), 0, useAnswerStamp());
  const [parted, setParted] = useState<Offer[]>([]);
  const saving = useAction(async (offer: Offer, isUndone: boolean) => {
    await answer(offer.ties, isUndone ? offer.linkedBy === "owner" || null : false);
    setParted((old) => (isUndone ? old.filter((one) => one !== offer) : [...old, offer]));
  });
  const { name = "Product", sku, gtin14 } = product.data ?? {};
  const lead = [sku, gtin14 && `Barcode ${barcodeText(gtin14)}`].filter(Boolean).join(" · ");
  const isDissolved = parted.length > 0 && product.error?.status === 404;
  return (
    <Drawer title={name} lead={lead} onClose={() => setParameters({ product: null })}>
      {!isDissolved && (
        <Await of={product}>
          {(data) => (
            <>
              {data.price && <Figures product={data} />}
              <Charts product={data} />
              <Offers product={data} scope={scope} onPart={(offer) => saving.run(offer, false)} />
            </>
          )}
        </Await>
      )}
      {saving.error && <Failure message={saving.error} />}
      {parted.map((offer) => (
        <Notice key={offer.shop + offer.ref} action={<Button onClick={() => saving.run(offer, true)}>Undo</Button>}>
          "{offer.name}" at {offer.shop} no longer counts as this product.
        </Notice>
      ))}
    </Drawer>
  );
}

export const barcodeText = (gtin14: string): string => gtin14.replace(/^0/, "");

function Figures({ product }: { product: ProductDetail }) {
  const {
    price,
    why,
    lowest,
    lowestShop,
    gap,
    rank,
    cost,
    map,
    belowMap,
    marginPercent,
    marginAtLowestPercent,
    offers,
  } = product;
  const rivals = new Set(offers.filter((offer) => !offer.why).map(({ shop }) => shop)).size;
  const minimum = map && `Minimum ${moneyText(map)}${belowMap ? ", not kept" : ""}`;
  return (
    <Stats>
      <Stat
        label="Our price"
        value={moneyText(price)}
        note={why || (rank && rivals ? `Rank ${rank} of ${rivals + 1}` : "")}
      />
      <Stat
        label="Cheapest"
        value={moneyText(lowest)}
        note={
          <>
            <span class="clipped">{lowestShop}</span>
            {minimum}
          </>
        }
      />
      <Stat label="Gap" value={gap ? moneyText(gap) : "—"} note={gap && <Gap line={product} />} />
      {cost && marginPercent !== null && (
        <Stat
          label="Margin"
          value={`${marginPercent}%`}
          note={marginAtLowestPercent !== null && `${marginAtLowestPercent}% at the cheapest`}
        />
      )}
    </Stats>
  );
}

function Charts({ product: { name, offers, price } }: { product: ProductDetail }) {
  const [since, setSince] = useState("");
  const { lines, error } = useLines(offers, since);
  if (!offers.some(({ ref }) => ref)) return null;
  const ours = price ? { label: "Our price today", size: Number(price.amount) } : undefined;
  return (
    <section class="stack">
      <div class="spread">
        <h3>Prices as the shops stated them</h3>
        <Segments label="Period" choices={PERIODS} value={since} onChange={setSince} />
      </div>
      {error && <Failure message={error} />}
      {!lines && !error && (
        <div class="chart-box">
          <Loading />
        </div>
      )}
      {[...Map.groupBy(lines ?? [], ({ series }) => series.currency)].map(([currency, own]) => (
        <StepChart
          key={currency}
          label={`Prices of ${name} over time`}
          lines={own}
          level={currency === price?.currency ? ours : undefined}
        />
      ))}
    </section>
  );
}

/** By name, so that a shop keeps its colour from product to product. */
function useLines(offers: Offer[], since: string): { lines?: Line[]; error?: string } {
  const [state, setState] = useState<{ lines?: Line[]; error?: string }>({});
  useEffect(() => {
    const stopping = new AbortController();
    const linesOf = async ({ watch, shop, ref, name }: Offer): Promise<Line[]> => {
      if (!watch || !ref) return [];
      const story = await api<RowStory>(storyPath(watch, ref, since), { signal: stopping.signal });
      const label = offers.filter((one) => one.shop === shop).length > 1 ? `${shop}: ${name}` : shop;
      return story.series.slice(0, 1).map((series) => ({ label, story, series }));
    };
    Promise.all(offers.toSorted((a, b) => a.shop.localeCompare(b.shop)).map(linesOf)).then(
      (lines) => setState({ lines: lines.flat() }),
      (error: Error) => stopping.signal.aborted || setState({ error: error.message }),
    );
    return () => stopping.abort();
  }, [offers, since]);
  return state;
}

const LINKED_BY: Record<Offer["linkedBy"], string> = {
  address: "From your sheet",
  owner: "Matched by you",
  gtin: "Same barcode",
  name: "Matched by name",
};

function Offers({ product, scope, onPart }: { product: ProductDetail; scope: Scope; onPart(offer: Offer): void }) {
  if (!product.offers.length)
    return (
      <Notice action={<Button href="/add">Watch a shop</Button>}>
        No shop that you watch is known to have it. Give its addresses in your sheet, or watch a whole shop.
      </Notice>
    );
  return (
    <ul class="offers" aria-label="Offers">
      {product.offers.map((offer) => (
        <OfferItem
          key={`${offer.shop} ${offer.ref ?? offer.url}`}
          {...{ offer, scope }}
          isCheapest={isLowest(offer, product)}
          onPart={() => onPart(offer)}
        />
      ))}
    </ul>
  );
}

function remedyOf({ standing, watch }: Offer, scope: Scope): [href: string, text: string] | undefined {
  if (standing === "unclear-variant" || standing === "other-product") return [productsPath("matches", scope), "Review"];
  if (!watch || ["current", "sold-out", "other-currency", "other-terms"].includes(standing)) return undefined;
  return standing === "no-currency"
    ? [watchPath(watch, "settings"), "Set its currency"]
    : [watchPath(watch), "Open the watch"];
}

function OfferItem({
  offer,
  scope,
  isCheapest,
  onPart,
}: {
  offer: Offer;
  scope: Scope;
  isCheapest: boolean;
  onPart(): void;
}) {
  const { shop, watch, ref, url, name, price, comparable, why, notes, linkedBy, checkedAt, ties, standing } = offer;
  const [href, remedy] = remedyOf(offer, scope) ?? [];
  return (
    <li>
      <div>
        <span class="titled">
          {watch && ref ? (
            <a class="name" href={rowLink(watch, ref)}>
              {shop}
            </a>
          ) : (
            <span class="name">{shop}</span>
          )}
          {isCheapest && <Badge tone="good">Cheapest</Badge>}
          {why && <Badge tone={standing === "sold-out" ? "neutral" : "warn"}>{why}</Badge>}
        </span>
        <span class="hint">
          <OutsideLink url={url}>{name ?? undefined}</OutsideLink> · {LINKED_BY[linkedBy]}
          {checkedAt && [" · ", <Ago key="at" at={checkedAt} />]}
        </span>
      </div>
      <div class="offer-price">
        <strong class={why && "muted"}>{moneyText(comparable ?? price)}</strong>
        <span class="hint">{[statedText(offer), ...notes].filter(Boolean).join("; ")}</span>
      </div>
      <div class="cluster">
        {href && (
          <Button isSmall href={href}>
            {remedy}
          </Button>
        )}
        {ties.length > 0 && (
          <Button
            isSmall
            kind="quiet"
            label={`Not this product, at ${shop}`}
            onClick={(event) => isRepeat(event) || onPart()}
          >
            Not this product
          </Button>
        )}
      </div>
    </li>
  );
}
