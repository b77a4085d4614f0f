import "./picker.css";
import { useRef, useState } from "preact/hooks";
import type { PickKind } from "../../../shared/app/basics.ts";
import type { StepView } from "../../server/picking/draft.ts";
import type { OpenedToAdd } from "../../server/picking/routes.ts";
import { mayDiscard, useUnsaved } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { Segments } from "../ui/field.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { AddressForm, type Opening, OpeningFailure, useOpening } from "./opening.tsx";
import { type Form, type FormState, SaveForm } from "./save-form.tsx";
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

export function AddWatch() {
  const hasPicks = useRef(false);
  const opening = useOpening(() => !hasPicks.current || mayDiscard());
  // It is held here, so that it outlasts opening the page again.
  const form = useState<Form>({});
  const { opened } = opening;
  if (opened) return <Picker key={opened.id} opened={opened} opening={opening} form={form} hasPicks={hasPicks} />;
  return (
    <Page
      title="Add a watch"
      lead="Paste the address of a page, a feed or an API. You will see what is read from it before anything is saved."
    >
      <section class="card start">
        <AddressForm opening={opening} />
        <OpeningFailure opening={opening} />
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

/** What of the list a watch on this page would miss. */
function Omissions({ view: { firstPage, hasScriptPager }, opening }: { view: StepView; opening: Opening }) {
  const { open, opened, isBusy } = opening;
  const reopen = (text: string, changes: Parameters<typeof open>[0]) => (
    <Button isSmall isBusy={isBusy} onClick={() => open(changes)}>
      {text}
    </Button>
  );
  return (
    <>
      {firstPage && (
        <Notice tone="warn" action={reopen("Open its start", { url: firstPage })}>
          The list begins before this page. Its earlier rows would not be watched.
        </Notice>
      )}
      {hasScriptPager && (
        <Notice tone="warn" action={!opened?.isRendered && reopen("Load the rest", { render: true })}>
          The list goes on with no link to follow, so only these rows would be watched. If its further pages have
          addresses, give their form below.
        </Notice>
      )}
    </>
  );
}

interface PickerProps {
  opened: OpenedToAdd;
  opening: Opening;
  form: FormState;
  hasPicks: { current: boolean };
}

function Picker({ opened, opening, form, hasPicks }: PickerProps) {
  const picking = usePicking(opened);
  const [isShop, setShop] = useState(false);
  const { view } = picking;
  hasPicks.current = picking.canUndo;
  useUnsaved(picking.canUndo || Object.keys(form[0]).length > 0);
  const choose = (kind: string): void => {
    setShop(kind === "shop");
    if (kind !== "shop") void picking.switchTo(kind as PickKind);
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
    <Button isBusy={opening.isBusy} onClick={() => opening.open({ render: true })}>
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
      <OpeningFailure opening={opening} />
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
            notices={<Omissions view={view} opening={opening} />}
            address={<AddressForm opening={opening} />}
          />
        )}
        <SaveForm {...{ opened, opening, picking, form, isShop }} onLeaveShop={() => setShop(false)} />
      </div>
    </Page>
  );
}
