import { useState } from "preact/hooks";
import type { MatrixPage } from "../../server/products/matrix-routes.ts";
import { REFRESH_MS } from "../parts/change-list.tsx";
import { useSearch } from "../parts/search.ts";
import { Ago } from "../parts/values.tsx";
import { api, type Loaded, useAction, useApi, withQuery } from "../services/api.ts";
import { count, counted } from "../services/format.ts";
import { navigate, setParameters, useLocation } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { Download } from "../ui/download.tsx";
import { Drawer } from "../ui/drawer.tsx";
import { Search, Segments } from "../ui/field.tsx";
import { Card, Page } from "../ui/page.tsx";
import { offsetOf, Pager } from "../ui/pager.tsx";
import { Await, Empty, Notice } from "../ui/states.tsx";
import { toastError } from "../ui/toast.tsx";
import { useAnswerStamp } from "./answers.ts";
import { IMPORT_PATH } from "./hand-over.ts";
import { ImportProgress, useImportRun } from "./import-progress.tsx";
import { MatrixTable } from "./matrix-table.tsx";
import { ProductDrawer } from "./product-drawer.tsx";
import { productsPath, type Scope, useScope } from "./scope.ts";

const SCOPES = [
  ["catalog", "Your products"],
  ["shops", "In several shops"],
] as const;

const BY = [
  ["", "By barcode or likeness"],
  ["name", "By exact name"],
] as const;

const FILTERS = [
  ["undercut", "Undercut"],
  ["below-map", "Below minimum"],
  ["cheapest", "Ours is lowest"],
  ["left-out", "Prices left out"],
  ["alone", "No competitor"],
] as const;

const OLD_MS = 60_000;

export function Overview() {
  const scope = useScope();
  const { search, only, sort, order, product, offset = null } = Object.fromEntries(useLocation().searchParams);
  const selection = { ...scope, search, only, sort, order };
  const importing = useImportRun();
  const stamp = `${useAnswerStamp()} ${importing.stamp}`;
  const page = useApi<MatrixPage>(withQuery("/matrix", { ...selection, offset: offsetOf(offset) }), REFRESH_MS, stamp);
  // Only a catalogue whose own shop has gone is refused, and its owner needs these buttons most.
  const { of, hasCatalog = page.error?.status === 400, counts } = page.data ?? {};
  const actions = (
    <>
      {!!counts?.all && <Downloads selection={selection} total={page.data?.total ?? 0} />}
      {(hasCatalog || !!counts?.all) && (
        <Button icon="upload" href={IMPORT_PATH}>
          {hasCatalog ? "Import" : "Import your products"}
        </Button>
      )}
      {hasCatalog && (
        <Button icon="settings" href={productsPath("settings")}>
          Rules and settings
        </Button>
      )}
    </>
  );
  const lead =
    of === "catalog"
      ? "Your prices beside those of the shops that you watch."
      : "What you watch in more than one shop.";
  return (
    <Page title="Products" lead={of && lead} actions={actions}>
      <ImportProgress {...importing} />
      {!page.data && !page.error && (
        <p class="hint slow-start">
          With thousands of products, matching their names takes some seconds the first time.
        </p>
      )}
      <Await of={page}>{(data) => <Matrix {...{ data, page, scope }} offset={offsetOf(offset)} />}</Await>
      {product && <ProductDrawer key={product} id={product} scope={scope} />}
    </Page>
  );
}

function Matrix({
  data,
  page,
  scope,
  offset,
}: {
  data: MatrixPage;
  page: Loaded<MatrixPage>;
  scope: Scope;
  offset: number;
}) {
  const { of, hasCatalog, counts, proposed, total } = data;
  const choose = (chosen: string): void => navigate(productsPath("", { of: chosen === "shops" ? chosen : undefined }));
  const match = (by: string): void => setParameters({ of: "shops", by, offset: null });
  const review = (
    <Button kind="primary" href={productsPath("matches", scope)}>
      Review
    </Button>
  );
  return (
    <>
      <div class="spread">
        {hasCatalog && <Segments label="Products" choices={SCOPES} value={of} onChange={choose} />}
        {of === "shops" && (counts.all > 0 || proposed > 0 || scope.by) && (
          <Segments label="Match products" choices={BY} value={scope.by ?? ""} onChange={match} />
        )}
      </div>
      {proposed > 0 && (
        <Notice action={review}>
          {counted(proposed, "likely match", "likely matches")} {proposed > 1 ? "wait" : "waits"} for your answer, and{" "}
          {proposed > 1 ? "count" : "counts"} only once you say yes.
        </Notice>
      )}
      {counts.all ? (
        <Card isFlush actions={<Toolbar data={data} page={page} />}>
          {total ? <MatrixTable page={data} /> : <NoneLeft />}
          <Pager offset={offset} total={total} />
        </Card>
      ) : (
        <NoProducts of={of} />
      )}
      <Remarks data={data} scope={scope} />
    </>
  );
}

function Toolbar({ data: { counts, asOf, total }, page }: { data: MatrixPage; page: Loaded<MatrixPage> }) {
  const { search, box } = useSearch();
  const only = useLocation().searchParams.get("only") ?? "";
  const refresh = useAction(() => api("/matrix/refresh", { method: "POST" }).then(page.reload, toastError));
  const filters = FILTERS.filter(([name]) => counts[name] || name === only).map(
    ([name, text]) => [name, `${text} (${count(counts[name])})`] as const,
  );
  return (
    <>
      <Search label="Search products" {...box} />
      <span class="found muted cluster" role="status">
        {page.isLoading ? <span class="spinner late" /> : search && counted(total, "product")}
        {Date.now() - Date.parse(asOf) > OLD_MS && (
          <Button isSmall kind="quiet" icon="refresh" isBusy={refresh.isBusy} onClick={() => refresh.run()}>
            As of <Ago at={asOf} />
          </Button>
        )}
      </span>
      <Segments
        label="Show"
        choices={[["", `All (${count(counts.all)})`], ...filters]}
        value={only}
        onChange={(chosen) => setParameters({ only: chosen, offset: null })}
      />
    </>
  );
}

const NoneLeft = () => (
  <Empty
    title="No product matches"
    action={<Button onClick={() => setParameters({ search: null, only: null, offset: null })}>Show all</Button>}
  >
    The search looks at names, codes and your sheet's other columns.
  </Empty>
);

const NoProducts = ({ of }: Pick<MatrixPage, "of">) => (
  <Card>
    <Empty
      icon="compare"
      title={of === "shops" ? "No product is in two shops yet" : "Your shop has no products yet"}
      action={
        <div class="cluster centred">
          <Button kind="primary" icon="upload" href={IMPORT_PATH}>
            Import your products
          </Button>
          <Button href="/add">Watch another shop</Button>
        </div>
      }
    >
      Import a spreadsheet of your own products to see where you are undercut, or watch one product in several shops.
    </Empty>
  </Card>
);

const REMEDIES: Record<string, [part: string, text: string]> = {
  "review-links": ["matches", "Review"],
  convert: ["settings", "Convert currencies"],
  "catalog-currency": ["settings", "Set the currency"],
  "catalog-tax": ["settings", "Set the tax"],
};

function Remarks({ data: { remarks, counts, hasAnswers }, scope }: { data: MatrixPage; scope: Scope }) {
  const answered = hasAnswers && (
    <a class="more" href={withQuery("/products/matches", { ...scope, tab: "answered" })}>
      Your answers on matches
    </a>
  );
  if (!counts.all || !remarks.length) return answered ? <p>{answered}</p> : null;
  return (
    <Card isFlush title="What is not compared" actions={answered}>
      <ul class="remarks">
        {remarks.map(({ text, remedy }) => {
          const [part, action] = REMEDIES[remedy ?? ""] ?? [];
          return (
            <li key={text}>
              {text}
              {part && (
                <Button isSmall href={productsPath(part, scope)}>
                  {action}
                </Button>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

const FILES = [
  ["xlsx", "Workbook", "For Excel and the like, with each offer and shop on further sheets."],
  ["csv", "CSV", "A line for each product, and a column for each shop."],
  ["html", "Web page", "One file, to read or to pass on."],
] as const;

function Downloads({ selection, total }: { selection: Record<string, string | undefined>; total: number }) {
  const [isOpen, setOpen] = useState(false);
  const lead = `The ${counted(total, "product")} of the table, in its order.`;
  return (
    <>
      <Button icon="download" onClick={() => setOpen(true)}>
        Download
      </Button>
      {isOpen && (
        <Drawer isNarrow title="Download products" lead={lead} onClose={() => setOpen(false)}>
          {FILES.map(([format, title, hint]) => (
            <Download
              key={format}
              {...{ title, hint }}
              label={`Download ${title}`}
              path={withQuery("/matrix/file", { ...selection, format })}
              fileName={`products.${format}`}
            />
          ))}
        </Drawer>
      )}
    </>
  );
}
