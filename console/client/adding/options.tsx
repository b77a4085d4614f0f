import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { AccessDraft, AccessProps } from "../settings/access-draft.ts";
import { CurrencyField, FollowFields } from "../settings/reading-fields.tsx";
import { BodyFields, HeaderFields, ProxyFields, RobotsField } from "../settings/request-fields.tsx";
import { CookieFields, LoginFields } from "../settings/sign-in-fields.tsx";
import { StepFields } from "../settings/step-fields.tsx";
import { Button } from "../ui/button.tsx";
import { Drawer } from "../ui/drawer.tsx";
import { Failure } from "../ui/states.tsx";
import type { Opening } from "./use-opening.ts";

export type Group = "sign-in" | "steps" | "request" | "reading";

const GROUPS: [Group, string, ((props: AccessProps) => ComponentChildren)[]][] = [
  ["sign-in", "Login and cookies", [LoginFields, CookieFields]],
  ["steps", "Steps", [StepFields]],
  ["reading", "Currency and robots.txt", [CurrencyField, RobotsField]],
  ["request", "Request", [HeaderFields, BodyFields, ProxyFields]],
];

interface OptionsProps {
  opening: Opening;
  /** The group to begin at. */
  group: Group;
  onClose(): void;
}

/** How the page is asked for. It stays open until the page has opened, with what went wrong in view. */
export function Options({ opening, group, onClose }: OptionsProps) {
  const { access, setAccess, open, opened, isBusy, error, text, given } = opening;
  const form = useRef<HTMLFormElement>(null);
  const first = useRef(opened);
  useEffect(() => void (opened !== first.current && onClose()), [opened]);
  useEffect(() => {
    const section = form.current?.querySelector(`[data-group=${group}]`);
    section?.querySelector<HTMLElement>("input, select, button")?.focus();
    if (section !== form.current?.firstElementChild) section?.scrollIntoView();
  }, []);
  const hasAddress = !!text.trim() || !!given?.list;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (hasAddress) open();
    else onClose();
  };
  return (
    <Drawer
      title="How to open it"
      lead="Each check does the same. It can be changed later, in Settings."
      onClose={onClose}
    >
      <form ref={form} class="options" onSubmit={submit}>
        {GROUPS.map(([name, title, parts]) => (
          <section key={name} class="stack" data-group={name} aria-label={title}>
            <h3>{title}</h3>
            {parts.map((Part, at) => (
              <Part key={at} draft={access} onChange={setAccess} />
            ))}
          </section>
        ))}
        <div class="options-foot">
          {error && <Failure message={error} />}
          <Button kind="primary" type="submit" isBusy={isBusy}>
            {hasAddress ? "Open it this way" : "Done"}
          </Button>
        </div>
      </form>
    </Drawer>
  );
}

/** How rows are followed. It does not bear on the page that is shown. */
export type Following = Partial<Pick<AccessDraft, "follow" | "followExamples" | "followEvery" | "maxFollow">>;

export function FollowOptions({ draft, onChange, onClose }: AccessProps & { onClose(): void }) {
  const submit = (event: Event): void => {
    event.preventDefault();
    onClose();
  };
  return (
    <Drawer
      isNarrow
      title="Each row's own page"
      lead="The first rows' pages are tried when you save."
      onClose={onClose}
    >
      <form class="stack" onSubmit={submit}>
        <FollowFields draft={draft} onChange={onChange} />
        <Button kind="primary" type="submit">
          Done
        </Button>
      </form>
    </Drawer>
  );
}
