import { useId } from "preact/hooks";
import type { SecretsPlace } from "../../server/form-routes.ts";
import { useApi } from "../services/api.ts";
import { Button } from "../ui/button.tsx";
import { typedIn } from "../ui/field.tsx";
import { Icon } from "../ui/icon.tsx";
import { hasReference, referredName, ticketFor, typedValue } from "./typed-secrets.ts";

interface Props {
  label: string;
  /** Goes into the name that it is kept under. By default, the label. */
  purpose?: string;
  /** A reference, a ticket for what was typed, or empty. */
  value: string;
  onChange(value: string): void;
}

const PLACES = {
  env: {
    start: "",
    kept: "Kept on this machine, for its owner alone.",
    named: "An environment variable of wrapwatch.",
  },
  ssm: {
    start: "/wrapwatch/secrets/",
    kept: "Kept in AWS Parameter Store, encrypted.",
    named: "A SecureString in AWS Parameter Store.",
  },
};

/** A password or a key. It can be typed or named, and is never shown again. */
export function SecretField({ label, purpose = label, value, onChange }: Props) {
  const id = useId();
  const source = useApi<SecretsPlace>("/secrets").data?.source ?? "env";
  const { start, kept, named } = PLACES[source];
  const name = referredName(value);
  const isNamed = name !== undefined && !/(^|\/)KEPT_/.test(name);
  const isKept = !isNamed && hasReference(value);
  const shared = { id, class: "input", spellcheck: false, "aria-describedby": `${id}-hint` };
  const change = (next: string): void => {
    onChange(next);
    requestAnimationFrame(() => document.getElementById(id)?.focus());
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {isKept ? (
        <div class="input kept">
          <Icon name="lock" />
          <output id={id}>Saved</output>
          <Button isSmall kind="quiet" label={`Change ${purpose}`} onClick={() => change("")}>
            Change
          </Button>
        </div>
      ) : isNamed ? (
        <input {...shared} value={name} onInput={(event) => onChange(`\${${source}:${typedIn(event).trim()}}`)} />
      ) : (
        <input
          {...shared}
          type="password"
          autocomplete="new-password"
          value={typedValue(value)}
          onInput={(event) => onChange(ticketFor(purpose, typedIn(event), value))}
        />
      )}
      {!isKept && (
        <p class="hint">
          <span id={`${id}-hint`}>{isNamed ? named : kept}</span>{" "}
          <button type="button" class="link" onClick={() => change(isNamed ? "" : `\${${source}:${start}}`)}>
            {isNamed ? "Type it instead" : "Use a named secret"}
          </button>
        </p>
      )}
    </div>
  );
}
