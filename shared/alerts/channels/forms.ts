import { HOLE } from "../../model/secrets.ts";
import type { Channel, ChannelKind } from "./kinds.ts";
import { miswritten } from "./parse.ts";

interface Form {
  fits(value: string): boolean;
  needs: string;
  isRequired?: boolean;
  /** After a reference to the whole address, as for a thread in Discord. */
  mayAddQuery?: boolean;
}

const MAILBOX = /^[\w.!#$%&'*+/=?^`{|}~-]+@[\p{L}\d-]+(\.[\p{L}\d-]+)*$/u;
/** RFC 5321 4.5.3.1.8: what every server must take. */
const MAX_RECIPIENTS = 100;
const TOPIC = /^[\w-]{1,64}$/;

export const isMailbox = (text: string): boolean => MAILBOX.test(text);

const matching = (pattern: RegExp, needs: string): Form => ({ fits: (value) => pattern.test(value), needs });
const isWeb = (value: string): boolean => /^https?:\/\/[^\s#]+$/i.test(value) && URL.canParse(value);
const HOOK: Form = {
  fits: isWeb,
  mayAddQuery: true,
  needs: "the hook's whole http:// or https:// address, with no # in it",
};
const TOKEN = matching(/^[!-~]+$/, "a token of ASCII characters without spaces");

const FORMS: Record<ChannelKind, Record<string, Form>> = {
  webhook: { target: HOOK, token: TOKEN },
  slack: { target: HOOK },
  discord: { target: HOOK },
  telegram: {
    target: matching(/^(-?\d+|@\w+)$/, "a chat's number or a public channel's @name"),
    token: {
      ...matching(/^\d+:[\w-]+$/, "token= with the bot's token: digits, a colon and letters"),
      isRequired: true,
    },
    server: {
      fits: (value) => isWeb(value) && !value.includes("?"),
      needs: "an http:// or https:// address as server=",
    },
    thread: matching(/^\d+$/, "a number as thread="),
  },
  ntfy: {
    target: {
      fits: isNtfyTarget,
      needs: "a topic of up to 64 letters, digits, - and _, or the topic's https:// address",
    },
    token: TOKEN,
    priority: matching(/^[1-5]$/, "a priority= from 1 to 5"),
  },
  email: {
    target: {
      fits: (value) => value.split(",").length <= MAX_RECIPIENTS && value.split(",").every(isMailbox),
      needs: `an e-mail address, or up to ${MAX_RECIPIENTS} with commas between them`,
    },
    smtp: { fits: isSmtp, needs: "smtp= with the server's smtp:// or smtps:// address", isRequired: true },
    from: { fits: isMailbox, needs: "a bare e-mail address as from=" },
  },
  apprise: {
    target: {
      fits: (value) => isWeb(value) && /\/notify(\/[\w-]{1,128})?\/?$/.test(value),
      needs: "the server's http:// or https:// address, ending in /notify/KEY, or in /notify beside urls=",
    },
    tag: matching(/^[\w,+-]+$/, "tags with commas between them as tag="),
  },
  sns: {
    target: matching(/^arn:aws[a-z-]*:sns:[a-z\d-]+:\d{12}:[\w-]{1,256}(\.fifo)?$/, "a topic's ARN"),
    format: matching(/^(text|json)$/, "format=text or format=json"),
  },
};

/** Takes a channel with holes for its references, and again once they are filled in. */
export function checkForms({ kind, target, options }: Channel): void {
  const values: Channel["options"] = { ...options, target };
  for (const [name, { fits, needs, isRequired, mayAddQuery }] of Object.entries(FORMS[kind])) {
    const value = values[name];
    const isHidden = value === HOLE || (mayAddQuery && value?.startsWith(`${HOLE}?`));
    const isRight = value === undefined ? !isRequired : isHidden || fits(value.replaceAll(HOLE, "1"));
    if (!isRight) throw miswritten(kind, `The ${kind} channel needs ${needs}.`);
  }
}

function isNtfyTarget(value: string): boolean {
  if (!isWeb(value)) return TOPIC.test(value);
  return !value.includes("?") && TOPIC.test(new URL(value).pathname.split("/").at(-1) ?? "");
}

function isSmtp(value: string): boolean {
  return /^smtps?:\/\/[^\s/?#]+\/?$/i.test(value) && URL.canParse(value);
}
