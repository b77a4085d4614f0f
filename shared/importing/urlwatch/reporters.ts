import { InputError } from "../../errors.ts";
import type { Members } from "../../json.ts";
import { mailAddress, type Refer } from "../carry/channels.ts";
import { Fields, type Note, shownKey, under } from "../carry/fields.ts";
import type { Import } from "../carry/import.ts";
import { plain } from "../carry/secrets.ts";

type Reporter = (fields: Fields, refer: Refer, note: Note) => string[];

const email: Reporter = (fields, refer, note) => {
  if (fields.text("method") === "sendmail") throw new InputError("Mail goes by SMTP here, and not by sendmail.");
  const [smtp, from] = [fields.within("smtp"), fields.text("from")];
  const signsIn = smtp.flag("auth", smtp.flag("keyring", true));
  const password = smtp.text("insecure_password");
  if (signsIn && !password) throw new InputError("Its password is in the keyring, which is not read. Add it by hand.");
  const server = {
    ...{ host: smtp.text("host") || "localhost", port: smtp.number("port") || 25 },
    security: smtp.flag("starttls", true) ? "starttls" : "insecure",
    ...{ user: smtp.text("user") || from, password: signsIn ? password : "" },
  };
  smtp.noteRest(under(note, "smtp"));
  return [mailAddress(server, from, fields.texts("to").join().split(","), refer, note)];
};

const telegram: Reporter = (fields, refer) => {
  const [token, chats] = [refer("telegram token", fields.text("bot_token")), fields.texts("chat_id")];
  if (!chats.length) throw new InputError("It names no chat.");
  return chats.map((chat) => `telegram:${plain(chat)} token=${token}`);
};

const hook =
  (kind: string, key: string): Reporter =>
  (fields, refer) => {
    const address = fields.text(key).trim();
    if (!/^https?:\/\//i.test(address)) throw new InputError(`Its ${key} is no web address.`);
    return [`${kind}:${refer(`${kind} hook`, address)}`];
  };

const ntfy: Reporter = (fields, refer, note) => {
  const [, token] = /^Bearer +(\S+)$/i.exec(fields.text("authorization")) ?? [];
  if (fields.has("authorization") && !token)
    throw new InputError("Only a bearer token is carried as its authorization.");
  return hook("ntfy", "topic_url")(fields, refer, note).map((address) =>
    token ? `${address} token=${refer("ntfy token", token)}` : address,
  );
};

const REPORTERS = new Map<string, Reporter>(
  Object.entries({
    email,
    telegram,
    ntfy,
    slack: hook("slack", "webhook_url"),
    discord: hook("discord", "webhook_url"),
  }),
);

/** The address at which Apprise reaches a service that has no channel here, with the reporter's keys in braces. */
const FOR_APPRISE = new Map(
  Object.entries({
    pushover: "pover://{user}@{app}/{device}",
    pushbullet: "pbul://{api_key}",
    prowl: "prowl://{api_key}",
    ifttt: "ifttt://{key}@{event}",
  }),
);

const OF_LOOKS = ["html", "sendmail", "embed", "colored", "monospace", "max_message_length", "separate", "rich_text"];
const USUAL = { subject: /^"\{count\} changes: \{jobs\}"$/, sound: /"spacealarm"/, priority: /"normal"|"0"/ };

/** The names of the channels of the reporters that are on. Every job tells them all. */
export function channelsOfReporters(reporters: Members, { channels, note: outer }: Import): string[] {
  return Object.entries(reporters).flatMap(([kind, settings]) => {
    const [fields, key] = [new Fields(settings), `report.${shownKey(kind)}`];
    if (kind === "stdout" || !fields.flag("enabled")) return [];
    const note = under(outer, key);
    const addresses = (): string[] => {
      const reporter = REPORTERS.get(kind);
      if (!reporter) throw new InputError("There is no channel of this kind here.");
      return reporter(fields, channels.refer, note);
    };
    const forApprise = FOR_APPRISE.get(kind)?.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(fields.text(name)));
    const names = channels.add(addresses, forApprise, (why) => outer(key, why));
    if (names.length) fields.noteRest(note, { meaningless: OF_LOOKS, usual: USUAL });
    return names;
  });
}
