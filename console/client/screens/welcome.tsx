import "./first-steps.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { BOOKMARKLET_USE, Bookmarklet } from "../adding/bookmarklet.tsx";
import { openInPicker } from "../adding/hand-over.ts";
import { Button } from "../ui/button.tsx";
import { typedIn } from "../ui/field.tsx";
import { Page } from "../ui/page.tsx";
import { TestAlert } from "./first-alert.tsx";

const Step = ({ title, text, children }: { title: string; text: string; children: ComponentChildren }) => (
  <li>
    <h2>{title}</h2>
    <p class="muted">{text}</p>
    {children}
  </li>
);

function FirstAddress() {
  const [address, setAddress] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    openInPicker(address);
  };
  return (
    <form class="address-form" onSubmit={submit}>
      <input
        class="input"
        aria-label="Address of your first page"
        placeholder="https://shop.example/teas"
        inputMode="url"
        autocapitalize="none"
        spellcheck={false}
        required
        value={address}
        onInput={(event) => setAddress(typedIn(event))}
      />
      <Button kind="primary" type="submit">
        See what it finds
      </Button>
    </form>
  );
}

/** What a console without a watch shows. */
export const Welcome = () => (
  <Page title="Watches" lead="wrapwatch keeps the history of prices, lists and texts, and tells you when they change.">
    <ol class="card first-steps">
      <Step
        title="Watch your first page"
        text="Paste the address of a product, a list, a feed or any page. You see what is read before it is saved."
      >
        <FirstAddress />
        <a class="more" href="/add">
          I have many addresses, a spreadsheet or a login
        </a>
      </Step>
      <Step title="Get a test alert" text="By push, e-mail, Slack, Discord, Telegram or webhook.">
        <TestAlert />
      </Step>
      <Step title="Add pages as you browse" text={BOOKMARKLET_USE}>
        <Bookmarklet />
      </Step>
    </ol>
  </Page>
);
