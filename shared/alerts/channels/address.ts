import { InputError } from "../../errors.ts";
import { isSecretParameter } from "../../model/access.ts";
import { HOLE, referenceTo, withHoles } from "../../model/secrets.ts";
import { checkForms } from "./forms.ts";
import { CHANNEL_KINDS, type Channel, type ChannelKind } from "./kinds.ts";
import { miswritten, parseChannel } from "./parse.ts";

export interface SecretReference {
  source: "env" | "ssm";
  name: string;
}

const CHAT_HOOK = /^https?:\/\/(hooks\.slack(-gov)?\.com|([\w-]+\.)?discord(app)?\.com|api\.telegram\.org)\//i;

/** Refuses what cannot be delivered to, and any secret that is spelled out. No message quotes the address. */
export function checkChannel(address: string): void {
  checkedChannel(address);
}

/** The channel, with its secrets still references. */
export function checkedChannel(address: string): Channel {
  const channel = parseChannel(address);
  const options = Object.entries(channel.options).map(([name, value = ""]) => [name, holed(value)]);
  const outline: Channel = { kind: channel.kind, target: holed(channel.target), options: Object.fromEntries(options) };
  checkForms(outline);
  const secret = spelledOutSecret(outline);
  if (secret) throw spelledOut(channel.kind, secret);
  return channel;
}

/** The kind and target, without options, login or query. It never throws, and shows nothing of a faulty address. */
export function describeChannel(address: string): string {
  try {
    const { kind, target } = checkedChannel(address);
    return `${kind}:${target.replace(/\?.*/, "").replace(/(?<=^\w+:\/\/)(\$\{[^}]*\}|[^/])*@/, "")}`;
  } catch (error) {
    if (error instanceof InputError) return "(a faulty channel)";
    throw error;
  }
}

/** The least pause between two messages that keeps to the service's rate limit. */
export function channelPauseMs(address: string): number {
  return CHANNEL_KINDS[parseChannel(address).kind].pauseMs;
}

/** Each one once, ready for `Secrets.read`. */
export function secretReferencesOf(address: string): SecretReference[] {
  return [...new Set(address.match(/(?<=\$\{)(env|ssm):[^}]+(?=\})/g))].map((reference) => ({
    source: reference.slice(0, 3) as SecretReference["source"],
    name: reference.slice(4),
  }));
}

const holed = (text: string): string => withHoles(text, "The channel");

function spelledOutSecret({ kind, target, options }: Channel): string | undefined {
  const option = ["secret", "token", "urls"].find((name) => (options[name] ?? HOLE) !== HOLE);
  if (option) return option === "urls" ? "The services' addresses are a secret, and" : `The ${option}`;
  if ([target, options.smtp, options.server].some(showsPassword)) return "The password";
  const path = target.replace(/\/*(\?.*)?$/, "");
  if ((kind === "slack" || kind === "discord") && !path.endsWith(HOLE)) return "The hook's address is a secret, and";
  if (CHAT_HOOK.test(target) && !path.includes(HOLE)) return "The hook's address is a secret, and";
  const query = [...new URLSearchParams(target.split("?")[1])];
  if (query.some(([name, value]) => isSecretParameter(name) && value !== HOLE)) return "The key in the query";
  return undefined;
}

/** A user without a password is a token. */
function showsPassword(url = ""): boolean {
  const [user, ...password] = /^\w+:\/\/([^/?]*)@/.exec(url)?.[1]?.split(":") ?? [];
  return user !== undefined && (password.join(":") || user) !== HOLE;
}

function spelledOut(kind: ChannelKind, what: string): InputError {
  return miswritten(
    kind,
    `${what} would be stored and shown. Put it in an environment variable and give ${referenceTo("env", "NAME")} ` +
      `in its place, or on a stack ${referenceTo("ssm", "/wrapwatch/secrets/NAME")}.`,
  );
}
