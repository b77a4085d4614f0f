// Apprise's addresses, as channels of our own kinds. The forms are those of its plugins.

import { unescape as percentDecode } from "node:querystring";
import { InputError } from "../../errors.ts";
import { type Channels, mailAddress, type Refer } from "./channels.ts";
import { Fields, type Note } from "./fields.ts";
import { isTemplate, plain, refuseTemplate } from "./secrets.ts";

interface Parts {
  scheme: string;
  user: string;
  password: string;
  /** The host and the segments of the path, as they are written. */
  path: string[];
  options: Fields;
  refer: Refer;
  note: Note;
}

/** A token may hold a colon, which no parser of URLs would take for a host. */
const ADDRESS = /^([a-z][a-z\d]{0,19}):\/\/(?:([^/?]*)@)?([^?]*)(?:\?(.*))?$/is;

const SLACK_HOOK = "https://hooks.slack.com/services/";
const DISCORD_HOOK = /^https:\/\/(?:\w+\.)?discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\//i;

const option = (name: string, value: string): string => (value ? ` ${name}=${plain(value)}` : "");
const listIn = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);
const decoded = (segments: string[]): string[] => segments.map((segment) => percentDecode(segment));

function slack({ path, refer, note }: Parts): string[] {
  if (path.length < 3 || path[0]?.startsWith("xox")) throw new InputError("Only a Slack webhook has a channel here.");
  if (path.length > 3) note("channel", "Messages go to the webhook's own channel.");
  return [`slack:${refer("slack hook", SLACK_HOOK + path.slice(0, 3).join("/"))}`];
}

function discord({ path, options, refer }: Parts): string[] {
  if (path.length < 2) throw new InputError("It lacks the webhook's id or token.");
  const hook = refer("discord hook", `https://discord.com/api/webhooks/${path.slice(0, 2).join("/")}`);
  const thread = options.text("thread");
  return [`discord:${hook}${thread && `?thread_id=${encodeURIComponent(thread)}`}`];
}

function telegram({ path, options, refer }: Parts): string[] {
  const [token = "", ...targets] = decoded(path);
  const chats = [...targets, ...listIn(options.text("to"))];
  if (!chats.length) throw new InputError("It names no chat, and here none is found by itself.");
  const usualThread = options.text("topic") || options.text("thread");
  return chats.map((target) => {
    const [chat = "", thread = usualThread] = target.split(":");
    const name = /^[a-z]/i.test(chat) ? `@${chat}` : chat;
    return `telegram:${plain(name)} token=${refer("telegram token", token.replace(/^bot/, ""))}${option("thread", thread)}`;
  });
}

const PRIORITIES: Record<string, string> = { min: "1", low: "2", default: "3", high: "4", max: "5", urgent: "5" };

/** Whoever knows an open topic can read it, so that is a secret too. */
function ntfy({ scheme, user, password, path, options, refer }: Parts): string[] {
  const [host = "", ...rest] = path;
  const named = listIn(options.text("to"));
  const mode = options.text("mode");
  const isOwnServer = mode
    ? mode === "private"
    : rest.length + named.length > 0 && host !== "ntfy.sh" && !host.includes("_");
  const topics = [...decoded(isOwnServer || host === "ntfy.sh" ? rest : path), ...named];
  const token = options.text("token") || (options.text("auth") === "token" ? password || user : password ? "" : user);
  const login = password && !token ? `${encodeURIComponent(user)}:${refer("ntfy password", password)}@` : "";
  const server = isOwnServer
    ? `${scheme === "ntfy" ? "http" : "https"}://${login}${plain(host)}/`
    : login && `https://${login}ntfy.sh/`;
  const priority = options.text("priority").toLowerCase();
  const more = (token && ` token=${refer("ntfy token", token)}`) + option("priority", PRIORITIES[priority] ?? priority);
  if (!topics.length) throw new InputError("It names no topic.");
  return topics.map((topic) => `ntfy:${server}${refer("ntfy topic", topic)}${more}`);
}

/** The servers that Apprise takes for the commonest mail domains, where an address names none. */
const MAIL_SERVERS: [domain: RegExp, server: string, port: number][] = [
  [/^gmail\.com$/, "smtp.gmail.com", 587],
  [/^(?:outlook|hotmail|live)\./, "smtp-mail.outlook.com", 587],
  [/^yahoo\./, "smtp.mail.yahoo.com", 465],
  [/^fastmail\./, "smtp.fastmail.com", 465],
  [/^zoho(?:mail)?\.com$/, "smtp.zoho.com", 587],
  [/^yandex\./, "smtp.yandex.ru", 465],
];
const PORTS: Record<string, number> = { ssl: 465, starttls: 587, insecure: 25 };

function mail({ scheme, path, options, refer, note, ...parts }: Parts): string[] {
  const [host = "", ...targets] = decoded(path);
  const [domain = "", givenPort] = host.toLowerCase().split(":");
  const [user, password] = [options.text("user") || parts.user, options.text("pass") || parts.password];
  const own = user.includes("@") ? user : `${user}@${domain}`;
  const named = options.text("smtp");
  const [, known, knownPort] = (!named && MAIL_SERVERS.find(([pattern]) => pattern.test(domain))) || [];
  if (!named && !known && /^[^.]+\.[^.]+$/.test(domain))
    note("smtp", "It names no mail server, so its domain is taken for one. Correct that if it is not.");
  const mode = options.text("mode").toLowerCase() || (scheme === "mailtos" ? "starttls" : "insecure");
  const from = options.text("from").includes("@") ? options.text("from") : own;
  const to = [...targets, ...listIn(options.text("to"))];
  const server = {
    host: named || known || domain,
    port: Number(givenPort ?? knownPort ?? PORTS[mode] ?? PORTS.starttls),
    security: known ? "starttls" : mode,
    ...{ user: known ? own : user, password },
  };
  return [mailAddress(server, from, to.length ? to : [from], refer, note)];
}

/** The path of a hook is often its key, so all of the address is a secret. */
function webhook({ scheme, user, password, path, note, refer }: Parts, address: string): string[] {
  const login = user && `${encodeURIComponent(user)}:${encodeURIComponent(password)}@`;
  const origin = `${scheme.endsWith("s") ? "https" : "http"}://${login}`;
  const [, , , place, query = ""] = ADDRESS.exec(address) as RegExpExecArray;
  const pairs = query.split("&").filter(Boolean);
  const kept = pairs.filter((pair) => !/^(?:[+:]|%2B|%3A|method=)/i.test(pair)).map((pair) => pair.replace(/^-/, ""));
  if (kept.length < pairs.length) note("options", "Its own headers, method and fields are not sent.");
  note("body", "The hook is posted wrapwatch's own JSON, which has another shape. Change its receiver to match.");
  if (!path.length) throw new InputError("It names no host.");
  return [`webhook:${refer("webhook", origin + place + (kept.length ? `?${kept.join("&")}` : ""))}`];
}

function native({ refer }: Parts, address: string): string[] {
  if (address.startsWith(SLACK_HOOK)) return [`slack:${refer("slack hook", address)}`];
  if (DISCORD_HOOK.test(address)) return [`discord:${refer("discord hook", address)}`];
  throw new InputError("There is no channel of this kind here.");
}

const KINDS = new Map<string, (parts: Parts, address: string) => string[]>([
  ["slack", slack],
  ["discord", discord],
  ["tgram", telegram],
  ["https", native],
  ...["ntfy", "ntfys"].map((scheme) => [scheme, ntfy] as const),
  ...["mailto", "mailtos"].map((scheme) => [scheme, mail] as const),
  ...["json", "jsons", "post", "posts"].map((scheme) => [scheme, webhook] as const),
]);

/** changedetection.io adds these itself, so no Apprise server knows them. */
const NOT_OF_APPRISE = /^(?:get|post|put|patch|delete|head|null)s?$/;
/** They say how a message looks, which each kind of channel decides here. */
const OF_LOOKS = ["format", "overflow", "image", "avatar", "avatar_url", "footer", "name", "preview", "mdv"];

/** The names of the channels that an address becomes. No note quotes more of it than its scheme. */
export function channelsOfApprise(address: string, channels: Channels, outer: Note): string[] {
  const [, written = "", login = "", path = "", query = ""] = ADDRESS.exec(address) ?? [];
  const scheme = written.toLowerCase();
  const label = scheme ? `${scheme}://` : "(no address)";
  const note: Note = (key, why) => outer(`${label} ${key}`, why);
  const [user = "", ...password] = decoded(login.split(":"));
  const options = new Fields(Object.fromEntries(new URLSearchParams(query.replaceAll("+", "%2B"))));
  const segments = path.split("/").filter(Boolean);
  const parts = { scheme, user, password: password.join(":"), path: segments, options, note, refer: channels.refer };
  const isPassable = !!scheme && !isTemplate(address) && !NOT_OF_APPRISE.test(scheme);
  const convert = KINDS.get(scheme);
  // A server posts in the shape that the receiver knows.
  const isBetterPassed = convert === webhook && isPassable && channels.hasServer;
  const addresses = (): string[] => {
    refuseTemplate(address);
    if (!convert || isBetterPassed) throw new InputError("There is no channel of this kind here.");
    const own = convert(parts, address);
    if (convert !== webhook && convert !== native) options.noteRest(note, { meaningless: OF_LOOKS });
    return own;
  };
  return channels.add(addresses, isPassable ? address : undefined, (why) => outer(label, why));
}
