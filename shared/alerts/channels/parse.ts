import { InputError } from "../../errors.ts";
import { withHoles } from "../../model/secrets.ts";
import { CHANNEL_KINDS, type Channel, type ChannelKind } from "./kinds.ts";

const MAX_ADDRESS_LENGTH = 2_000;
const OTHER_NAMES = new Map([
  ["mailto", "email"],
  ["mail", "email"],
  ["e-mail", "email"],
]);

/** Leaves references as they are. No error quotes the address, which may have a secret in any place. */
export function parseChannel(address: string): Channel {
  if (address.length > MAX_ADDRESS_LENGTH)
    throw new InputError(`A channel's address has at most ${MAX_ADDRESS_LENGTH} characters.`);
  withHoles(address.trim(), "The channel");
  const [, name = "", rest = ""] = /^([\w-]+):\s*(.*)$/s.exec(address.trim()) ?? [];
  const kind = kindOf(name.toLowerCase());
  const [target = "", ...pairs] = rest.replace(/,\s+/g, ",").split(/\s+/);
  return { kind, target, options: optionsOf(kind, pairs) };
}

export function miswritten(kind: ChannelKind, fault: string): InputError {
  return new InputError(`${fault} Write it in single quotes, as in '${CHANNEL_KINDS[kind].example}'.`);
}

function kindOf(name: string): ChannelKind {
  const kind = OTHER_NAMES.get(name) ?? name;
  if (Object.hasOwn(CHANNEL_KINDS, kind)) return kind as ChannelKind;
  throw new InputError(
    `A channel starts with its kind and a colon, as in webhook:https://example.org/hook or ${CHANNEL_KINDS.ntfy.example}. ` +
      `The kinds are ${Object.keys(CHANNEL_KINDS).join(", ")}.`,
  );
}

function optionsOf(kind: ChannelKind, pairs: string[]): Channel["options"] {
  const known = CHANNEL_KINDS[kind].options;
  const options: Channel["options"] = {};
  for (const pair of pairs) {
    const [, typed = "", value] = /^(\w+)=(.*)$/.exec(pair) ?? [];
    const name = typed.toLowerCase();
    const offer = known.length ? `only ${known.map((one) => `${one}=`).join(", ")}` : "nothing";
    if (!known.includes(name)) throw miswritten(kind, `After a space, the ${kind} channel takes ${offer}.`);
    if (options[name]) throw miswritten(kind, `The ${kind} channel has ${name}= twice.`);
    if (!value) throw miswritten(kind, `The ${kind} channel has nothing after ${name}=.`);
    options[name] = value;
  }
  return options;
}
