import { useState } from "preact/hooks";
import { keepToken } from "../services/token.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Icon } from "../ui/icon.tsx";

export function Locked() {
  const [typed, setTyped] = useState("");
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    keepToken((URL.canParse(typed) && new URL(typed).searchParams.get("token")) || typed);
    location.reload();
  };
  return (
    <main class="locked">
      <form class="card card-body stack" onSubmit={onSubmit}>
        <span class="empty-icon">
          <Icon name="lock" />
        </span>
        <h1>This console needs its token</h1>
        <p class="muted">
          Open the address that <code>wrapwatch serve</code> printed, or paste it here. It changes at each start.
        </p>
        <Field label="Address or token" required value={typed} onChange={setTyped} />
        <Button kind="primary" type="submit">
          Open the console
        </Button>
      </form>
    </main>
  );
}
