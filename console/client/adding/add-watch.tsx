import "../picker/picker.css";
import "./adding.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { OpenedToAdd } from "../../server/picking/add-routes.ts";
import { forgetWork, useRestoring } from "../picker/kept-work.ts";
import { mayDiscard, useUnsaved } from "../services/router.ts";
import { accessDraftOf } from "../settings/access-draft.ts";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Page } from "../ui/page.tsx";
import { Loading, Notice } from "../ui/states.tsx";
import { BOOKMARKLET_USE, Bookmarklet } from "./bookmarklet.tsx";
import { takeHandedAddress } from "./hand-over.ts";
import { OpeningFailure, type OpeningProps, PasteForm, SheetChoice } from "./opening.tsx";
import { type Group, Options } from "./options.tsx";
import { type Chosen, NOTHING_CHOSEN, Picker } from "./picker.tsx";
import { type Picks, useOpening } from "./use-opening.ts";

const USES: [IconName, string, string][] = [
  ["list", "A list", "A category, search results or a table, over all its pages."],
  ["steps", "A product", "Its price and stock, for each variant that the page names."],
  ["compare", "A whole shop", "Open any of its pages. Its catalogue or sitemaps list the rest."],
  ["pulse", "Data", "An API, a feed or a CSV file. Click the values that you want."],
  ["fix", "Text", "Terms, fees or notices: a whole page, or one part of it."],
  ["plus", "Many addresses", "One a line, or a spreadsheet. Your own products go to Products."],
];

export function AddWatch() {
  const [round, setRound] = useState(0);
  const startOver = (): void => {
    if (!mayDiscard()) return;
    forgetWork();
    setRound(round + 1);
  };
  return <Adding key={round} onStartOver={startOver} />;
}

function Adding({ onStartOver }: { onStartOver(): void }) {
  const [handed] = useState(takeHandedAddress);
  const [linked] = useState(() => new URLSearchParams(location.search).get("url") ?? "");
  const picks = useRef<Picks>(() => undefined);
  const { kept, isRestoring, loss } = useRestoring<OpenedToAdd, Chosen>(
    (page) => opening.show(page),
    !linked && !handed,
  );
  const opening = useOpening(handed || linked || (kept?.url ?? ""), () => picks.current());
  // It is held here, so that it outlasts opening the page again.
  const [chosen, setChosen] = useState(kept?.more ?? NOTHING_CHOSEN);
  const [group, setGroup] = useState<Group>();
  const { opened } = opening;
  // A reload is to bring back the picks, and not the link.
  useEffect(() => opened && history.replaceState(null, "", location.pathname), [opened]);
  useEffect(() => void (handed && opening.open()), []);
  const props = { opening, onOptions: setGroup };
  return (
    <>
      {opened ? (
        <Picker key={opened.id} {...props} {...{ opened, picks, chosen, setChosen, onStartOver }} />
      ) : isRestoring ? (
        <Page title="Add a watch">
          <Loading label="Bringing back your picks" />
        </Page>
      ) : (
        <Start {...props} isLinked={!!linked && opening.text === linked} loss={opening.text ? loss : undefined} />
      )}
      {group && <Options opening={opening} group={group} onClose={() => setGroup(undefined)} />}
    </>
  );
}

function Start({ isLinked, loss, ...props }: OpeningProps & { isLinked: boolean; loss: string | undefined }) {
  const { access, error } = props.opening;
  useUnsaved(JSON.stringify(access) !== JSON.stringify(accessDraftOf()));
  return (
    <Page
      title="Add a watch"
      lead="Paste an address, many addresses or a spreadsheet. You will see what is read before anything is saved."
    >
      <section class="card start">
        <PasteForm {...props} />
        {loss && !error && <Notice tone="warn">{loss} Open the page again.</Notice>}
        {isLinked && !error && <Notice>A link brought this address. Nothing is fetched until you open it.</Notice>}
        <SheetChoice opening={props.opening} />
        <OpeningFailure {...props} />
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
      <p class="from-anywhere">
        <Bookmarklet />
        <span class="muted">{BOOKMARKLET_USE}</span>
      </p>
    </Page>
  );
}
