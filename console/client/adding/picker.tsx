import { useState } from "preact/hooks";
import type { PickKind } from "../../../shared/app/basics.ts";
import type { OpenedToAdd } from "../../server/picking/add-routes.ts";
import type { StepView } from "../../server/picking/draft.ts";
import type { ShopReach } from "../../server/picking/reach.ts";
import { useKeptWork } from "../picker/kept-work.ts";
import { usePicking } from "../picker/use-picking.ts";
import { Workbench } from "../picker/workbench.tsx";
import { useApi, withQuery } from "../services/api.ts";
import { useUnsaved } from "../services/router.ts";
import { accessDraftOf } from "../settings/access-draft.ts";
import { Button } from "../ui/button.tsx";
import { Segments } from "../ui/field.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { Findings, isEmptyList } from "./findings.tsx";
import { AddressForm, OpeningFailure, type OpeningProps, SheetChoice, WallNotice } from "./opening.tsx";
import { type Following, FollowOptions } from "./options.tsx";
import { OtherPages, WholeShop } from "./reach.tsx";
import type { Form } from "./save-fields.tsx";
import { SaveForm } from "./save-form.tsx";
import type { Picks } from "./use-opening.ts";

const KINDS: Record<PickKind, string> = {
  listing: "List",
  offers: "Product",
  detail: "One item",
  text: "Text",
  data: "Data",
};

/** What a user has chosen besides the picks. */
export interface Chosen {
  form: Form;
  following: Following;
  isShop: boolean;
}

export const NOTHING_CHOSEN: Chosen = { form: {}, following: {}, isShop: false };

interface PickerProps extends OpeningProps {
  opened: OpenedToAdd;
  picks: { current: Picks };
  chosen: Chosen;
  setChosen(change: (old: Chosen) => Chosen): void;
  onStartOver(): void;
}

/** An open page, with what would be watched on it and the form that saves that. */
export function Picker({ opened, picks, chosen, setChosen, onStartOver, ...props }: PickerProps) {
  const { opening } = props;
  const picking = usePicking(opened);
  const [isEditingFollow, setEditingFollow] = useState(false);
  const { view } = picking;
  const { form, following } = chosen;
  const mayBeShop = !opened.list && !opened.settings.body && opened.kinds.includes("offers");
  const isShop = chosen.isShop && mayBeShop;
  const mayFollow = !isShop && (view.kind === "listing" || view.kind === "data");
  const change = (changes: Partial<Chosen>): void => setChosen((old) => ({ ...old, ...changes }));
  const follow = (changes: Following): void => change({ following: { ...following, ...changes } });
  const reach = useApi<ShopReach>(
    isShop ? withQuery(`/picking/drafts/${opened.id}/shop`, { match: form.match?.trim() }) : null,
  );
  picks.current = () => (picking.canUndo ? picking.view.step : undefined);
  // A channel's address may hold a key.
  useKeptWork(opened, picking, { ...chosen, form: { ...form, address: undefined } });
  useUnsaved(picking.canUndo || Object.keys(form).length > 0 || !!following.follow);
  const choose = (kind: string): void => {
    change({ isShop: kind === "shop" });
    if (kind !== "shop") void picking.switchTo(kind as PickKind);
  };
  const kinds = opened.kinds.map((kind) => [kind, KINDS[kind]] as const);
  const actions = kinds.length > 1 && (
    <Segments
      label="What to watch"
      value={isShop ? "shop" : view.kind}
      choices={mayBeShop ? [...kinds, ["shop", "Whole shop"]] : kinds}
      onChange={choose}
    />
  );
  const startOver = (
    <Button kind="quiet" isSmall onClick={onStartOver}>
      Start over
    </Button>
  );
  const onFollow = (): void => {
    follow({ follow: true });
    setEditingFollow(true);
  };
  const leaveShop = (): void => change({ isShop: false });
  return (
    <Page title="Add a watch" isWide badge={startOver} actions={actions}>
      <OpeningFailure {...props} />
      <WallNotice {...props} />
      <SheetChoice opening={opening} />
      <div class="picker with-findings">
        <Findings
          {...{ opened, view, onOptions: props.onOptions }}
          shop={isShop ? { reach: reach.data } : undefined}
          isFollowed={mayFollow && !!following.follow}
          onFollow={mayFollow ? onFollow : undefined}
        />
        {isShop ? (
          <WholeShop reach={reach} onLeave={leaveShop} />
        ) : (
          <Workbench
            opened={opened}
            picking={picking}
            advice={<NoRows view={view} {...props} />}
            notices={<Omissions view={view} {...props} />}
            below={opened.list && <OtherPages opened={opened} view={view} opening={opening} />}
            address={<AddressForm opening={opening} />}
          />
        )}
        <SaveForm
          {...{ opened, opening, picking, view, isShop, form }}
          following={mayFollow ? following : {}}
          setForm={(changes) => setChosen((old) => ({ ...old, form: { ...old.form, ...changes } }))}
          onLeaveShop={leaveShop}
          onFollow={onFollow}
        />
      </div>
      {isEditingFollow && (
        <FollowOptions
          draft={{ ...accessDraftOf(), ...following }}
          onChange={follow}
          onClose={() => setEditingFollow(false)}
        />
      )}
    </Page>
  );
}

function NoRows({ view, opening: { opened, open, isBusy } }: OpeningProps & { view: StepView }) {
  const { kind } = view;
  if (opened && isEmptyList(opened, view))
    return (
      <Empty title="The list is empty today">
        It has the columns of the page that you opened before. Its first rows will be reported.
      </Empty>
    );
  const render = kind !== "data" && !opened?.settings.render && (
    <Button isBusy={isBusy} onClick={() => open({ access: { render: true } })}>
      Render with a browser
    </Button>
  );
  return (
    <Empty icon="pointer" title={kind === "offers" ? "No offer was found" : "Nothing is picked yet"} action={render}>
      {kind === "offers" ? "Click the price in the page." : "Click a value, such as a name."}
      {render && " If it is not there, the page may be built by scripts."}
      {(kind === "listing" || kind === "data") && " For a search with no results, first open one that has some."}
    </Empty>
  );
}

/** What a watch on this page would miss or leave open. */
function Omissions({ view, opening, onOptions }: OpeningProps & { view: StepView }) {
  const { open, opened, isBusy, hasLostPicks } = opening;
  const { firstPage, hasScriptPager, columns, kind, step } = view;
  const remedy = (text: string, act: () => void) => (
    <Button isSmall isBusy={isBusy} onClick={act}>
      {text}
    </Button>
  );
  const mayLoad = kind !== "data" && !opened?.settings.render;
  return (
    <>
      {hasLostPicks && !step && (
        <Notice tone="warn">Your picks find no row on this page, so these are suggested anew.</Notice>
      )}
      {firstPage && (
        <Notice tone="warn" action={!opened?.list && remedy("Open its start", () => open({ text: firstPage }))}>
          The list begins before this page. Its earlier rows would not be watched.
        </Notice>
      )}
      {hasScriptPager && (
        <Notice tone="warn" action={mayLoad && remedy("Load the rest", () => open({ access: { render: true } }))}>
          The list goes on with no link to follow, so only these rows would be watched. If its further pages have
          addresses, give their form below.
        </Notice>
      )}
      {columns.some(({ lacksCurrency }) => lacksCurrency) && (
        <Notice action={remedy("Set the currency", () => onOptions("reading"))}>
          Nothing names the currency of these prices.
        </Notice>
      )}
    </>
  );
}
