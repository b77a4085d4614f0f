import { Checkbox, Field } from "../ui/field.tsx";
import { type AccessProps, BODY_SECRET } from "./access-draft.ts";
import { BLANK_ENTRY, EntryFields, EntryList } from "./entry-list.tsx";
import { SecretField } from "./secret-field.tsx";

export const HeaderFields = ({ draft, onChange }: AccessProps) => (
  <EntryList noun="header" items={draft.headers} blank={BLANK_ENTRY} onChange={(headers) => onChange({ headers })}>
    {(entry, change) => (
      <EntryFields entry={entry} nameLabel="Header" placeholder="Accept-Language" onChange={change} />
    )}
  </EntryList>
);

export const BodyFields = ({ draft, onChange }: AccessProps) => (
  <>
    <Checkbox
      label="Send a POST request"
      hint="For a search or an API that takes its question in a body."
      value={draft.isPosted}
      onChange={(isPosted) => onChange({ isPosted })}
    />
    {draft.isPosted && (
      <Field
        label="Body"
        lines={3}
        placeholder='{"query": "tea"}'
        hint={
          <>
            JSON, a form or XML. Write <code>{BODY_SECRET}</code> where a key or a password goes.
          </>
        }
        value={draft.body}
        onChange={(body) => onChange({ body })}
      />
    )}
    {draft.isPosted && draft.body.includes(BODY_SECRET) && (
      <SecretField
        label="The body's secret"
        purpose="body"
        value={draft.bodySecret}
        onChange={(bodySecret) => onChange({ bodySecret })}
      />
    )}
  </>
);

export const ProxyFields = ({ draft, onChange }: AccessProps) => (
  <>
    <Field
      label="Proxy"
      placeholder="None, or as in http://proxy.example:3128"
      value={draft.proxy}
      onChange={(proxy) => onChange({ proxy })}
    />
    {draft.proxy.includes("://") && (
      <div class="pairs">
        <Field
          label="Proxy user"
          placeholder="None"
          value={draft.proxyUser}
          onChange={(proxyUser) => onChange({ proxyUser })}
        />
        <SecretField
          label="Proxy password"
          value={draft.proxyPassword}
          onChange={(proxyPassword) => onChange({ proxyPassword })}
        />
      </div>
    )}
  </>
);

export const RobotsField = ({ draft, onChange }: AccessProps) => (
  <Checkbox
    label="Ignore robots.txt"
    hint="Only with the site's permission."
    value={draft.ignoreRobots}
    onChange={(ignoreRobots) => onChange({ ignoreRobots })}
  />
);
