import { InputError } from "../../errors.ts";
import { filledIn, HOLE, type Secrets, withHoles } from "../../model/secrets.ts";
import { checkedChannel, secretReferencesOf } from "./address.ts";
import { checkForms } from "./forms.ts";
import type { Channel } from "./kinds.ts";

export interface FilledChannel extends Channel {
  /** What the references stood for. */
  secrets: string[];
  /** Whether the target, which may be a URL, came from a secret in whole or in part. */
  isTargetSecret: boolean;
}

/** Fills in each part by itself, so that no secret can add an option. Rejects with an `InputError`. */
export async function filledChannel(address: string, source: Secrets | undefined): Promise<FilledChannel> {
  const { kind, target, options } = checkedChannel(address);
  const secrets: string[] = [];
  const filled = { kind, target: await filledPart(target, source, secrets), options: { ...options } };
  const isTargetSecret = secrets.length > 0;
  for (const [name, value = ""] of Object.entries(options))
    filled.options[name] = await filledPart(value, source, secrets);
  checkFilled(filled, address);
  return { ...filled, secrets, isTargetSecret };
}

function filledPart(text: string, source: Secrets | undefined, secrets: string[]): Promise<string> {
  const pieces = withHoles(text, "The channel").split(HOLE);
  let holes = 0;
  return filledIn(text, source, (secret) => {
    secrets.push(secret);
    holes += 1;
    return spelled(secret, pieces.slice(0, holes).join("1"), pieces.slice(holes).join("1"));
  });
}

/** A login or a query's value is percent-encoded. Elsewhere a secret may well hold a port or several segments. */
function spelled(secret: string, before: string, after: string): string {
  const isInLogin = /^\w+:\/\/[^/]*$/.test(before) && /^[^/]*@/.test(after);
  return isInLogin || before.includes("?") ? encodeURIComponent(secret) : secret.trim();
}

function checkFilled(channel: Channel, address: string): void {
  try {
    checkForms(channel);
  } catch (cause) {
    const names = secretReferencesOf(address).map(({ name }) => name);
    const [fault] = (cause as Error).message.split(" Write it");
    throw new InputError(`${fault} Check the value of ${names.join(" and ")}.`);
  }
}
