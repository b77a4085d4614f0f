import { useEffect, useRef } from "preact/hooks";
import type { Remedy } from "../../../shared/app/errors.ts";
import { importSheet } from "../products/hand-over.ts";
import { counted } from "../services/format.ts";
import { Button } from "../ui/button.tsx";
import { typedIn } from "../ui/field.tsx";
import { Failure, Notice } from "../ui/states.tsx";
import type { Group } from "./options.tsx";
import type { Opening } from "./use-opening.ts";

export const SITE_FAILED = 502;
const MOST_LINES = 8;

export interface OpeningProps {
  opening: Opening;
  onOptions(group: Group): void;
}

const submitting =
  ({ open }: Opening) =>
  (event: Event): void => {
    event.preventDefault();
    open();
  };

/** Takes an address, many addresses, a spreadsheet's cells or a file. */
export function PasteForm({ opening, onOptions }: OpeningProps) {
  const { text, setText, open, isBusy, given } = opening;
  const [box, chooser] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLInputElement>(null)];
  useEffect(() => box.current?.focus(), []);
  const lines = text.split("\n", MOST_LINES).length;
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    box.current?.form?.requestSubmit();
  };
  const take = (event: Event, files: FileList | null | undefined): void => {
    const file = files?.[0];
    if (!file) return;
    event.preventDefault();
    open({ file, text: "" });
    if (chooser.current) chooser.current.value = "";
  };
  return (
    <form
      class="paste-form"
      onSubmit={submitting(opening)}
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => take(event, event.dataTransfer?.files)}
    >
      <textarea
        ref={box}
        class="input"
        aria-label="Address of the page, or many addresses"
        placeholder={given && !text ? given.file.name : "https://shop.example/teas"}
        inputMode="url"
        autocapitalize="none"
        spellcheck={false}
        wrap="off"
        rows={lines}
        required={!given?.list}
        value={text}
        onInput={(event) => setText(typedIn(event))}
        onKeyDown={onKey}
      />
      <Button type="submit" kind="primary" isBusy={isBusy}>
        {lines > 1 ? "Open them" : "Open the page"}
      </Button>
      <div class="cluster">
        <Button kind="quiet" isSmall icon="upload" onClick={() => chooser.current?.click()}>
          Upload a list or spreadsheet
        </Button>
        <Button kind="quiet" isSmall icon="settings" onClick={() => onOptions("sign-in")}>
          Login and other options
        </Button>
        <input ref={chooser} type="file" hidden onChange={(event) => take(event, chooser.current?.files)} />
      </div>
    </form>
  );
}

/** Stands above a page that is open. */
export function AddressForm({ opening }: { opening: Opening }) {
  const { text, setText, isBusy, opened } = opening;
  return (
    <form class="address-form" onSubmit={submitting(opening)}>
      <input
        class="input"
        aria-label="Address of the page"
        inputMode="url"
        autocapitalize="none"
        spellcheck={false}
        required
        readOnly={!!opened?.list}
        value={text}
        onInput={(event) => setText(typedIn(event))}
      />
      <Button type="submit" icon="refresh" label="Open the page" isBusy={isBusy} />
    </form>
  );
}

const GROUP_FOR: Partial<Record<Remedy["do"], [string, Group]>> = {
  "sign-in": ["Sign in", "sign-in"],
  "give-cookies": ["Give cookies", "sign-in"],
  "pass-bot-check": ["Give cookies", "sign-in"],
  "sign-in-by-steps": ["Add steps", "steps"],
};

/** What may open a page that failed: each a button's text, and what it does. */
function remediesFor({ opening, onOptions }: OpeningProps): [string, () => void][] {
  const { fault, text, access, given, open } = opening;
  const remedy = fault?.remedy;
  const [label, group] = (remedy && GROUP_FOR[remedy]) || ["Login and other options", "sign-in" as const];
  const options: [string, () => void] = [label, () => onOptions(group)];
  if (remedy === "import-catalog" && given) return [["Import it as my products", () => importSheet(given.file)]];
  if (remedy === "ignore-robots")
    return [["I have permission: open it", () => open({ access: { ignoreRobots: true } })]];
  if (remedy === "render" && !access.render)
    return [["Render with a browser", () => open({ access: { render: true } })]];
  if (remedy && remedy !== "wait") return [options];
  if (fault?.status !== SITE_FAILED) return given && !given.list ? [] : [["Change the options", options[1]]];
  if (given || text.includes("://")) return [["Try again", () => open()], options];
  return [["Try it with http://", () => open({ text: `http://${text.trim()}` })], options];
}

export function OpeningFailure(props: OpeningProps) {
  const { error, fault } = props.opening;
  if (!error) return null;
  const advice = fault?.status === SITE_FAILED && !fault.remedy ? " Check that the address opens in your browser." : "";
  const buttons = remediesFor(props).map(([text, act]) => (
    <Button key={text} onClick={act}>
      {text}
    </Button>
  ));
  return (
    <Failure message={error + advice} action={buttons.length > 0 && <div class="cluster remedies">{buttons}</div>} />
  );
}

/** For a page that opened, and is not the one that is meant. */
export function WallNotice({ opening: { opened, open, isBusy, error, access, setAccess }, onOptions }: OpeningProps) {
  const { evidence, remedy } = opened?.wall ?? {};
  if (!remedy || remedy.do === "render" || error) return null;
  const [text, group] = GROUP_FOR[remedy.do] ?? ["Try again"];
  const mend = (): void => {
    if (remedy.do === "sign-in" && access.signIn === "none") setAccess({ signIn: "form", login: opened?.sentTo ?? "" });
    if (group) onOptions(group);
    else open();
  };
  const action = (
    <Button isBusy={isBusy} onClick={mend}>
      {text}
    </Button>
  );
  return <Failure message={`${evidence} What you want to watch is probably behind it.`} action={action} />;
}

/** A sheet with prices or codes beside one column of addresses may be meant either way. */
export function SheetChoice({ opening: { given, open, isBusy, error } }: { opening: Opening }) {
  if (!given?.list || !given.products || error) return null;
  const { file, list, products } = given;
  const action = (
    <div class="cluster remedies">
      <Button kind="primary" onClick={() => importSheet(file)}>
        Import my products
      </Button>
      <Button isBusy={isBusy} onClick={() => open({ list })}>
        Only watch {counted(list.count, "address", "addresses")}
      </Button>
    </div>
  );
  return (
    <Notice title={`This is a sheet of ${counted(products, "product")}`} action={action}>
      If they are your own, import them: their pages are watched, and compared with your prices.
    </Notice>
  );
}
