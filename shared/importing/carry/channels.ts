import { checkedChannel } from "../../alerts/channels/address.ts";
import { InputError } from "../../errors.ts";
import { attempt } from "./draft.ts";
import type { Note } from "./fields.ts";
import { uniqueIn } from "./names.ts";
import { type FoundSecrets, plain } from "./secrets.ts";

export type Refer = (purpose: string, value: string) => string;

/** The named channels of an import. Their names begin with the tool's, so that none replaces one that its owner has. */
export class Channels {
  readonly #names = new Map<string, string>();
  readonly #taken = new Map<string, number>();
  /** The references to secrets that are addresses without TLS. */
  readonly #inTheClear = new Set<string>();

  /** `server` is the address of an Apprise API, for the services that have no channel here. */
  constructor(
    private readonly prefix: string,
    private readonly secrets: FoundSecrets,
    private readonly server: string | undefined,
  ) {}

  readonly refer: Refer = (purpose, value) => {
    const reference = this.secrets.refer(purpose, value);
    if (/^http:/i.test(value)) this.#inTheClear.add(reference);
    return reference;
  };

  get hasServer(): boolean {
    return !!this.server;
  }

  get all(): { name: string; address: string }[] {
    return [...this.#names].map(([address, name]) => ({ name, address }));
  }

  /** Names the channels at some addresses. If those are refused, the server is handed `forApprise` instead. */
  add(addresses: () => string[], forApprise: string | undefined, note: (why: string) => void): string[] {
    const checked = (all: string[]): string[] => all.filter((address) => checkedChannel(address));
    const isPassed = forApprise && this.server;
    const advice = forApprise ? " It can be reached through an Apprise server, if the import is given one." : "";
    const own = attempt(
      () => checked(addresses()),
      (why) => isPassed || note(`${why.split(" Write it")[0]}${advice}`),
    );
    const passed = (): string[] => checked([`apprise:${this.server} urls=${this.refer("apprise", forApprise ?? "")}`]);
    return (own ?? (isPassed ? attempt(passed, note) : undefined) ?? []).map((address) => this.#named(address, note));
  }

  #named(address: string, note: (why: string) => void): string {
    const { kind, target } = checkedChannel(address);
    if (kind !== "apprise" && (target.startsWith("http:") || this.#inTheClear.has(target)))
      note("It has no TLS, so messages go only if its host is private and listed in WRAPWATCH_ALLOW_PRIVATE.");
    const name = this.#names.get(address) ?? uniqueIn(this.#taken, `${this.prefix}-${kind}`);
    this.#names.set(address, name);
    return name;
  }
}

export interface MailServer {
  host: string;
  port: number;
  /** `ssl`, `starttls` or `insecure`. */
  security: string;
  user: string;
  /** Empty where there is no login. */
  password: string;
}

/** `Ann <ann@example.org>` without the name. */
const bare = (mailbox: string): string => plain((/<([^<>]+)>/.exec(mailbox)?.[1] ?? mailbox).trim());

export function mailAddress(server: MailServer, from: string, to: string[], refer: Refer, note: Note): string {
  const { host, port, security, user, password } = server;
  if (!/^[\w.-]+$/.test(host)) throw new InputError("It names no mail server.");
  if (security === "insecure" && port !== 465)
    note("tls", "The server must offer STARTTLS, unless it is private and listed in WRAPWATCH_ALLOW_PRIVATE.");
  const login = password && `${encodeURIComponent(user)}:${refer(`${host} password`, password)}@`;
  const smtp = `${security === "ssl" ? "smtps" : "smtp"}://${login}${host}:${port}`;
  return `email:${to.map(bare).join(",")} smtp=${smtp}${from && ` from=${bare(from)}`}`;
}
