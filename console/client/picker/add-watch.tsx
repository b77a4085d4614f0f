import "./picker.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PickKind } from "../../../shared/app/basics.ts";
import type { OpenedToAdd } from "../../server/picking/routes.ts";
import { api, useAction } from "../services/api.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Segments } from "../ui/field.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Failure } from "../ui/states.tsx";
import { SaveForm } from "./save-form.tsx";
import { usePicking } from "./use-picking.ts";
import { Workbench } from "./workbench.tsx";

const KINDS: Record<PickKind, string> = {
  listing: "List",
  offers: "Product",
  detail: "One item",
  text: "Text",
  data: "Data",
};

const USES: [IconName, string, string][] = [
  ["list", "A list", "A category, search results or a table. Every row is followed, over all its pages."],
  ["steps", "A product", "Its price and stock are read at once, for each variant that the page names."],
  ["compare", "A whole shop", "Open any of its pages. Its catalogue or sitemaps list its products."],
];

interface Opening {
  run(url: string, render: boolean): void;
  isBusy: boolean;
  error: string | undefined;
}

export function AddWatch() {
  const [opened, setOpened] = useState<OpenedToAdd>();
  const opening = useAction(async (url: string, render: boolean) =>
    setOpened(await api<OpenedToAdd>("/picking/drafts", { body: { url, render } })),
  );
  if (opened) return <Picker key={opened.id} opened={opened} opening={opening} />;
  return (
    <Page
      title="Add a watch"
      lead="Paste the address of a page, a feed or an API. You will see what is read from it before anything is saved."
    >
      <section class="card start">
        <AddressForm opening={opening} />
        {opening.error && <Failure message={opening.error} />}
      </section>
      <ul class="uses">
        {USES.map(([icon, title, text]) => (
          <li key={title}>
            <span class="empty-icon">
              <Icon name={icon} />
            </span>
            <h2>{title}</h2>
            <p class="muted">{text}</p>
          </li>
        ))}
      </ul>
    </Page>
  );
}

/** An address in the console's own is only filled in, so that no link can make it fetch. */
function AddressForm({ opening, opened }: { opening: Opening; opened?: OpenedToAdd }) {
  const [url, setUrl] = useState(opened?.url ?? new URLSearchParams(location.search).get("url") ?? "");
  const [render, setRender] = useState(!!opened?.isRendered);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => (opened ? undefined : input.current?.focus()), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    opening.run(url, render);
  };
  const switchRendering = (isOn: boolean): void => {
    if (opening.isBusy) return;
    setRender(isOn);
    if (opened) opening.run(url, isOn);
  };
  useEffect(() => (opened && opening.error ? setRender(opened.isRendered) : undefined), [opening.error]);
  return (
    <form class="address-form" onSubmit={submit}>
      <input
        ref={input}
        class="input"
        aria-label="Address of the page"
        placeholder="https://shop.example/teas"
        inputMode="url"
        autocapitalize="none"
        spellcheck={false}
        required
        value={url}
        onInput={(event) => setUrl((event.target as HTMLInputElement).value)}
      />
      {opened ? (
        <Button type="submit" icon="refresh" label="Open the page" isBusy={opening.isBusy} />
      ) : (
        <Button type="submit" kind="primary" isBusy={opening.isBusy}>
          Open the page
        </Button>
      )}
      <Checkbox
        label="Render with a browser"
        hint={!opened && "For a page that is built by scripts. It is slower, and needs Chromium."}
        value={render}
        onChange={switchRendering}
      />
    </form>
  );
}

function Picker({ opened, opening }: { opened: OpenedToAdd; opening: Opening }) {
  const picking = usePicking(opened);
  const [isShop, setShop] = useState(false);
  const { view, act } = picking;
  const choose = (kind: string): void => {
    setShop(kind === "shop");
    if (kind !== "shop" && kind !== view.kind) void act({ do: "start", kind: kind as PickKind });
  };
  const kinds = (
    <Segments
      label="What to watch"
      value={isShop ? "shop" : view.kind}
      choices={[...opened.kinds.map((kind) => [kind, KINDS[kind]] as const), ["shop", "Whole shop"]]}
      onChange={choose}
    />
  );
  const render = !opened.isRendered && (
    <Button isBusy={opening.isBusy} onClick={() => opening.run(opened.url, true)}>
      Render with a browser
    </Button>
  );
  const advice = (
    <Empty
      icon="pointer"
      title={view.kind === "offers" ? "No offer was found" : "Nothing is picked yet"}
      action={render}
    >
      {view.kind === "offers" ? "Click the price in the page." : "Click a value in the page, such as a name."}
      {render && " If it is not there, the page may be built by scripts."}
    </Empty>
  );
  return (
    <Page title="Add a watch" isWide actions={kinds}>
      {opening.error && <Failure message={opening.error} />}
      <div class="picker">
        {isShop ? (
          <section class="card pane whole-shop">
            <Empty icon="compare" title={`Every product of ${new URL(opened.url).host}`}>
              Its products are looked for when you save. A public catalogue is read in a few requests; without one, its
              pages are visited one by one, at a polite pace. The price and stock of each product are followed, and new
              products are found as they appear.
            </Empty>
          </section>
        ) : (
          <Workbench
            frame={opened.frame}
            picking={picking}
            advice={advice}
            address={<AddressForm opening={opening} opened={opened} />}
          />
        )}
        <SaveForm opened={opened} view={view} isShop={isShop} isHeld={picking.isBusy} />
      </div>
    </Page>
  );
}
