// What each service asks for, and the channel's address that the answers make.

export interface Asked {
  id: string;
  label: string;
  hint?: string;
  placeholder?: string;
  isSecret?: boolean;
  isOptional?: boolean;
}

export interface Service {
  name: string;
  asks: Asked[];
  /** What follows the colon. */
  target(answers: Record<string, string>): string;
}

const address = (placeholder: string, hint?: string): Asked => ({ id: "to", label: "Address", placeholder, hint });
const hook: Asked = { id: "hook", label: "The webhook's address", isSecret: true };
const option = (name: string, value: string | undefined): string => (value ? ` ${name}=${value}` : "");

function mailServer({ server = "", login, password }: Record<string, string>): string {
  const [, scheme, host] = /^(?:(smtps?):\/\/)?(.*)$/.exec(server) ?? [];
  const user = login ? `${login}${password ? `:${password}` : ""}@` : "";
  return `${scheme ?? (/:(?!465$)\d+$/.test(server) ? "smtp" : "smtps")}://${user}${host}`;
}

export const SERVICES: Record<string, Service> = {
  ntfy: {
    name: "ntfy, to a phone",
    asks: [
      address("my-topic", "A topic on ntfy.sh, or https://your.server/topic. Whoever knows an open topic can read it."),
      { id: "token", label: "Access token, if it needs one", isSecret: true, isOptional: true },
    ],
    target: ({ to, token }) => to + option("token", token),
  },
  email: {
    name: "E-mail",
    asks: [
      address("me@example.org", "Put commas between several."),
      {
        id: "server",
        label: "Mail server",
        placeholder: "smtp.example.org",
        hint: "Add its port if that is not 465, as in :587.",
      },
      { id: "login", label: "Login", placeholder: "me@example.org", isOptional: true },
      { id: "password", label: "Password", isSecret: true, isOptional: true },
    ],
    target: (answers) => `${answers.to?.replace(/\s*,\s*/g, ",")} smtp=${mailServer(answers)}`,
  },
  slack: { name: "Slack", asks: [hook], target: ({ hook: url = "" }) => url },
  discord: { name: "Discord", asks: [hook], target: ({ hook: url = "" }) => url },
  telegram: {
    name: "Telegram",
    asks: [
      { id: "to", label: "Chat", placeholder: "123456789", hint: "Its number, or a public channel's @name." },
      { id: "token", label: "The bot's token", isSecret: true },
    ],
    target: ({ to, token }) => to + option("token", token),
  },
  webhook: {
    name: "Webhook",
    asks: [
      address("https://example.org/hook"),
      { id: "secret", label: "Secret to sign with, if any", isSecret: true, isOptional: true },
    ],
    target: ({ to, secret }) => to + option("secret", secret),
  },
  apprise: {
    name: "Apprise, to other services",
    asks: [address("https://apprise.example.org/notify/my-key")],
    target: ({ to = "" }) => to,
  },
  sns: {
    name: "Amazon SNS",
    asks: [address("arn:aws:sns:eu-west-1:123456789012:my-topic")],
    target: ({ to = "" }) => to,
  },
};

/** Throws if something that the service needs is missing. A whole address may be pasted for the first answer. */
export function addressOf(kind: string, typed: Record<string, string>): string {
  const { asks, target } = SERVICES[kind] as Service;
  const answers = Object.fromEntries(asks.map(({ id }) => [id, typed[id]?.trim() ?? ""]));
  const missing = asks.find(({ id, isOptional }) => !isOptional && !answers[id]);
  if (missing) throw new Error(`Fill in "${missing.label}".`);
  return `${kind}:${target(answers).replace(new RegExp(`^${kind}:`), "")}`;
}
