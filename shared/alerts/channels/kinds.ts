import { referenceTo } from "../../model/secrets.ts";

export type ChannelKind = "webhook" | "slack" | "discord" | "telegram" | "ntfy" | "email" | "apprise" | "sns";

/** An address taken apart: `KIND:TARGET NAME=VALUE ...`. */
export interface Channel {
  kind: ChannelKind;
  target: string;
  options: Record<string, string | undefined>;
}

interface Traits {
  example: string;
  options: string[];
  pauseMs: number;
}

const env = (name: string): string => referenceTo("env", name);

export const CHANNEL_KINDS: Record<ChannelKind, Traits> = {
  webhook: {
    example: `webhook:https://example.org/hook secret=${env("HOOK_SECRET")}`,
    options: ["secret", "token"],
    pauseMs: 0,
  },
  // docs.slack.dev/apis/web-api/rate-limits: one message a second.
  slack: { example: `slack:${env("SLACK_HOOK")}`, options: [], pauseMs: 1_000 },
  // github.com/discord/discord-api-docs/issues/367: five in two seconds for a hook, and 30 a minute for a channel.
  discord: { example: `discord:${env("DISCORD_HOOK")}`, options: [], pauseMs: 2_000 },
  // core.telegram.org/bots/faq: one a second to a chat, and 20 a minute to a group, which a reference may hide.
  telegram: {
    example: `telegram:123456789 token=${env("BOT_TOKEN")}`,
    options: ["token", "server", "thread"],
    pauseMs: 3_000,
  },
  // docs.ntfy.sh/publish/#limitations: a bucket of 60 requests, refilled by one in five seconds.
  ntfy: { example: "ntfy:my-topic", options: ["token", "priority"], pauseMs: 5_000 },
  // SMTP has no limit of its own. Exchange Online takes 30 a minute.
  email: {
    example: `email:me@example.org smtp=smtps://me@example.org:${env("SMTP_PASSWORD")}@smtp.example.org`,
    options: ["smtp", "from"],
    pauseMs: 2_000,
  },
  // Apprise keeps to each service's limit only within one request, so this is the pace of the usual chats.
  apprise: { example: "apprise:https://apprise.example.org/notify/my-key", options: ["tag", "urls"], pauseMs: 3_000 },
  // docs.aws.amazon.com/general/latest/gr/sns.html: ten a second to an e-mail subscriber, and more to all others.
  sns: { example: "sns:arn:aws:sns:eu-west-1:123456789012:my-topic", options: ["format"], pauseMs: 100 },
};
