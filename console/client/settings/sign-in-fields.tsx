import { useId } from "preact/hooks";
import { Field, Select, typedIn } from "../ui/field.tsx";
import type { AccessDraft, AccessProps } from "./access-draft.ts";
import { BLANK_ENTRY, EntryFields, EntryList } from "./entry-list.tsx";
import { SecretField } from "./secret-field.tsx";
import { ticketFor, typedValue } from "./typed-secrets.ts";

const WAYS = [
  ["none", "No login"],
  ["form", "With the site's login form"],
  ["prompt", "At the browser's own password prompt"],
] as const;

export function LoginFields({ draft, onChange }: AccessProps) {
  const choose = (way: string): void => onChange({ signIn: way as AccessDraft["signIn"], user: "", password: "" });
  return (
    <>
      <Select label="Sign in" choices={WAYS} value={draft.signIn} onChange={choose} />
      {draft.signIn === "form" && <FormLogin draft={draft} onChange={onChange} />}
      {(draft.signIn === "prompt" || draft.user || draft.password) && (
        <div class="pairs">
          <Field label="User" value={draft.user} onChange={(user) => onChange({ user })} />
          <SecretField label="Password" value={draft.password} onChange={(password) => onChange({ password })} />
        </div>
      )}
    </>
  );
}

const FormLogin = ({ draft, onChange }: AccessProps) => (
  <>
    <Field
      label="Login page"
      placeholder="https://shop.example/login"
      hint="The page with the form. The password is sent to this site alone."
      value={draft.login}
      onChange={(login) => onChange({ login })}
    />
    <EntryList
      noun="field"
      items={draft.loginFields}
      blank={BLANK_ENTRY}
      onChange={(loginFields) => onChange({ loginFields })}
    >
      {(entry, change) => (
        <EntryFields entry={entry} nameLabel="Label in the form" placeholder="Customer number" onChange={change} />
      )}
    </EntryList>
  </>
);

/** For a site that asks for a captcha or a second factor. */
export function CookieFields({ draft: { cookies }, onChange }: AccessProps) {
  const id = useId();
  const give = (text: string): void => onChange({ cookies: ticketFor("cookies", text, cookies || "") });
  const read = async ({ target }: Event): Promise<void> =>
    give((await (target as HTMLInputElement).files?.[0]?.text()) ?? "");
  const text = typedValue(cookies || "");
  return (
    <div class="pairs">
      <div class="field">
        <label for={`${id}-file`}>Cookies from a browser</label>
        <input
          id={`${id}-file`}
          class="input"
          type="file"
          accept=".txt,text/plain"
          aria-describedby={`${id}-hint`}
          onChange={read}
        />
        <p class="hint" id={`${id}-hint`}>
          Where a captcha or a code is asked for: sign in with your browser, and export its cookies.txt. Only this
          site's are kept.
        </p>
      </div>
      <div class="field">
        <label for={id}>Or paste a Cookie header</label>
        <input
          id={id}
          class="input"
          type="password"
          autocomplete="off"
          placeholder="name=value; name=value"
          value={text.includes("\t") ? "" : text}
          onInput={(event) => give(typedIn(event))}
        />
      </div>
    </div>
  );
}
