import { useEffect, useRef, useState } from "preact/hooks";
import type { OpenedToAdd } from "../../server/picking/routes.ts";
import { type ActionState, api, useAction } from "../services/api.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, typedIn } from "../ui/field.tsx";
import { Failure } from "../ui/states.tsx";

interface Asked {
  url: string;
  render: boolean;
  ignoreRobots: boolean;
}

export interface Opening extends Omit<ActionState<[]>, "run"> {
  opened: OpenedToAdd | undefined;
  /** As the form has it, which may not be what is open. */
  asked: Asked;
  ask(changes: Partial<Asked>): void;
  open(changes?: Partial<Asked>): void;
}

/** An address in the console's own is only filled in, so that no link can make it fetch. */
export function useOpening(mayReplace: () => boolean): Opening {
  const url = new URLSearchParams(location.search).get("url") ?? "";
  const [asked, setAsked] = useState<Asked>({ url, render: false, ignoreRobots: false });
  const [opened, setOpened] = useState<OpenedToAdd>();
  const ask = (changes: Partial<Asked>): void => setAsked((old) => ({ ...old, ...changes }));
  const { run, ...action } = useAction(async (body: Asked) => {
    setAsked(body);
    const page = await api<OpenedToAdd>("/picking/drafts", { body }).catch((error) => {
      if (opened) ask({ render: opened.isRendered });
      throw error;
    });
    setOpened(page);
    ask({ url: page.url });
  });
  // A permission is for one address.
  const ignoreRobots = !!opened?.ignoresRobots && opened.url === asked.url;
  const open = (changes?: Partial<Asked>): unknown => mayReplace() && run({ ...asked, ignoreRobots, ...changes });
  return { ...action, opened, asked, ask, open };
}

export function AddressForm({ opening: { opened, asked, ask, open, isBusy } }: { opening: Opening }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => (opened ? undefined : input.current?.focus()), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    open();
  };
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
        value={asked.url}
        onInput={(event) => ask({ url: typedIn(event) })}
      />
      {opened ? (
        <Button type="submit" icon="refresh" label="Open the page" isBusy={isBusy} />
      ) : (
        <Button type="submit" kind="primary" isBusy={isBusy}>
          Open the page
        </Button>
      )}
      <Checkbox
        label="Render with a browser"
        hint={!opened && "For a page that is built by scripts. It is slower, and needs Chromium."}
        value={asked.render}
        onChange={(render) => {
          // Drawn again as it is, in case the change is not made.
          ask(opened || isBusy ? {} : { render });
          if (opened && !isBusy) open({ render });
        }}
      />
    </form>
  );
}

export const SITE_FAILED = 502;

/** What may open a page that failed: a button's text, and what it changes. */
function remedyFor({ fault, asked: { url, render } }: Opening): [string, Partial<Asked>] | undefined {
  if (fault?.remedy === "ignore-robots") return ["I have permission: open it", { ignoreRobots: true }];
  if (fault?.remedy === "render" && !render) return ["Render with a browser", { render: true }];
  if (fault?.status !== SITE_FAILED) return undefined;
  return url.includes("://") ? ["Try again", {}] : ["Try it with http://", { url: `http://${url.trim()}` }];
}

export function OpeningFailure({ opening }: { opening: Opening }) {
  const { error, fault, open } = opening;
  if (!error) return null;
  const [text, changes] = remedyFor(opening) ?? [];
  const advice = fault?.status === SITE_FAILED && !fault.remedy ? " Check that the address opens in your browser." : "";
  return <Failure message={error + advice} action={text && <Button onClick={() => open(changes)}>{text}</Button>} />;
}
