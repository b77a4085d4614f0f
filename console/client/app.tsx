import { useErrorBoundary } from "preact/hooks";
import type { Deliveries } from "../../shared/app/use-cases/alerts.ts";
import { AddWatch } from "./adding/add-watch.tsx";
import { ChangeFeedCard, REFRESH_MS } from "./parts/change-list.tsx";
import { RowDrawer } from "./parts/row-drawer.tsx";
import { WhyDrawer } from "./parts/why/why-drawer.tsx";
import { Breakage } from "./picker/breakage.tsx";
import { FromCompare, Products } from "./products/products.tsx";
import { Alerts } from "./screens/alerts.tsx";
import { Locked } from "./screens/locked.tsx";
import { OneWatch } from "./screens/watch/watch.tsx";
import { Watches } from "./screens/watches.tsx";
import { type Loaded, useApi } from "./services/api.ts";
import { count } from "./services/format.ts";
import { useLocation } from "./services/router.ts";
import { useLocked } from "./services/token.ts";
import { Button } from "./ui/button.tsx";
import { Icon } from "./ui/icon.tsx";
import { Page } from "./ui/page.tsx";
import { Failure } from "./ui/states.tsx";
import { Toasts } from "./ui/toast.tsx";

const SECTIONS = [
  ["", "Watches", "list"],
  ["changes", "Changes", "pulse"],
  ["products", "Products", "compare"],
  ["alerts", "Alerts", "bell"],
] as const;

export const App = () => (useLocked() ? <Locked /> : <Console />);

function Console() {
  const { pathname, searchParams } = useLocation();
  const deliveries = useApi<Deliveries>("/deliveries", REFRESH_MS);
  const [, section = "", name] = pathname.split("/");
  const [row, why] = [searchParams.get("row"), searchParams.get("why")];
  return (
    <>
      <a class="skip button" href="#main">
        Skip to the content
      </a>
      <Bar
        section={section === "watches" ? "" : section}
        failures={(deliveries.data?.total ?? 0) + (deliveries.data?.outages.length ?? 0)}
      />
      <Screen key={`${section}/${name}`} path={pathname} deliveries={deliveries} />
      {why ? <WhyDrawer key={why} asked={why} /> : row && <RowDrawer key={row} row={row} />}
      <Toasts />
    </>
  );
}

const Bar = ({ section, failures }: { section: string; failures: number }) => (
  <header class="bar">
    <div class="bar-inner">
      <a class="brand" href="/">
        <img src="/assets/icon.svg" alt="" width={24} height={24} />
        wrapwatch
      </a>
      <nav class="sections" aria-label="Sections">
        {SECTIONS.map(([path, text, icon]) => (
          <a key={path} href={`/${path}`} aria-current={path === section ? "page" : undefined}>
            <Icon name={icon} />
            {text}
            {path === "alerts" && failures > 0 && (
              <span class="counter">
                {count(failures)}
                <span class="unseen"> failed</span>
              </span>
            )}
          </a>
        ))}
      </nav>
      {section !== "add" && (
        <Button kind="primary" icon="plus" href="/add">
          Add a watch
        </Button>
      )}
    </div>
  </header>
);

function Screen(props: { path: string; deliveries: Loaded<Deliveries> }) {
  const [error] = useErrorBoundary(reportError);
  if (!error) return <Route {...props} />;
  return (
    <Page title="This screen could not be shown">
      <Failure message={String(error)} onRetry={() => location.reload()} />
    </Page>
  );
}

function Route({ path, deliveries }: { path: string; deliveries: Loaded<Deliveries> }) {
  const [, section, name, part = ""] = path.split("/").map(decodeURIComponent);
  if (section === "products") return <Products part={name} />;
  if (name) return part === "fix" ? <Breakage name={name} /> : <OneWatch name={name} tab={part} />;
  if (section === "add") return <AddWatch />;
  if (section === "compare") return <FromCompare />;
  if (section === "alerts") return <Alerts deliveries={deliveries} />;
  if (section !== "changes") return <Watches />;
  return (
    <Page title="Changes" lead="What came, went or moved, in all watches.">
      <ChangeFeedCard />
    </Page>
  );
}
