import { once } from "node:events";
import type { IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text as textOf } from "node:stream/consumers";
import { CreateTopicCommand, SNSClient, SubscribeCommand } from "@aws-sdk/client-sns";
import { CreateQueueCommand, DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from "@aws-sdk/client-sqs";
import { buildApp } from "fauxqs";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";
import { Webhook } from "standardwebhooks";
import type { ChannelKind } from "../../../shared/alerts/channels/kinds.ts";
import type { Publish } from "../../../shared/alerts/channels/sender.ts";
import { snsPublisher } from "../../../shared/backends/aws/sns-publisher.ts";
import { referenceTo } from "../../../shared/model/secrets.ts";
import type { Clock } from "../../../shared/ports/storage.ts";
import { startServer } from "../../support/server.ts";
import {
  demand,
  type Json,
  readDiscord,
  readMail,
  readNtfy,
  readPlain,
  readSlack,
  readTelegram,
  type Seen,
} from "./readers.ts";

export interface Received extends Seen {
  /** The request's JSON, the parsed mail, or SNS's envelope. */
  body: Json;
  headers: IncomingHttpHeaders;
}

/** A service on loopback that refuses what its original would. */
export interface StandIn {
  /** For `--notify`. Its references are to `env`. */
  address: string;
  env: Record<string, string>;
  /** What was accepted, oldest first. */
  received: Received[];
  /** Set it for an outage. */
  isDown: boolean;
  /** SNS only: for `createCourier`. */
  publish?: Publish;
  close(): Promise<void>;
}

type Now = Pick<Clock, "nowMs">;
type Reply = [status: number, body: unknown, headers?: Record<string, string>];

interface Protocol {
  address(origin: string): string;
  env(origin: string): Record<string, string>;
  path: string;
  /** Each a count of messages and the time that they may take. */
  rates: [count: number, windowMs: number][];
  read(body: Json, headers: IncomingHttpHeaders, raw: string): Seen;
  receipt: Reply;
  unknown: Reply;
  refusal(complaint: string): Reply;
  tooFast(seconds: number): Reply;
}

export const env = (name: string) => referenceTo("env", name);

export const WEBHOOK_SECRET = `whsec_${Buffer.from("a key for tests, of 32 bytes....").toString("base64")}`;
const SMTP_PASSWORD = "p@ss/w:rd #1?%";
const BOT_TOKEN = "123456:stand-in-bot-token";
const NTFY_TOKEN = "tk_standinaccesstoken";

const PROTOCOLS = {
  webhook: {
    address: (origin) => `webhook:${origin}/hook secret=${env("HOOK_SECRET")}`,
    env: () => ({ HOOK_SECRET: WEBHOOK_SECRET }),
    path: "/hook",
    rates: [],
    read({ data }, headers, raw) {
      // The verifier also checks the time, by the real clock.
      if (headers["webhook-signature"]) new Webhook(WEBHOOK_SECRET).verify(raw, headers as Record<string, string>);
      demand(headers["webhook-id"] && headers["webhook-timestamp"], "no id or timestamp");
      demand(Buffer.byteLength(raw) <= 20_000, "too large");
      return { subject: data.subject, text: raw, links: data.rows.map(({ url }: Json) => url) };
    },
    receipt: [204, ""],
    unknown: [410, ""],
    refusal: (complaint) => [400, complaint],
    tooFast: () => [429, ""],
  },
  slack: {
    address: () => `slack:${env("SLACK_HOOK")}`,
    env: (origin) => ({ SLACK_HOOK: `${origin}/services/T1/B1/standinslacksecret` }),
    path: "/services/T1/B1/standinslacksecret",
    rates: [[1, 1_000]],
    read: readSlack,
    receipt: [200, "ok"],
    unknown: [404, "no_service"],
    refusal: (complaint) => [400, complaint],
    tooFast: (seconds) => [429, "rate_limited", { "retry-after": String(Math.ceil(seconds)) }],
  },
  discord: {
    address: () => `discord:${env("DISCORD_HOOK")}`,
    env: (origin) => ({ DISCORD_HOOK: `${origin}/api/webhooks/1/standindiscordsecret` }),
    path: "/api/v10/webhooks/1/standindiscordsecret?wait=true",
    rates: [
      [5, 2_000],
      [30, 60_000],
    ],
    read(body, headers) {
      demand(/^DiscordBot \(.+, .+\)/.test(headers["user-agent"] ?? ""), "Cloudflare is blocking your request");
      return readDiscord(body);
    },
    receipt: [200, { id: "1" }],
    unknown: [404, { message: "Unknown Webhook", code: 10015 }],
    refusal: (message) => [400, { message, code: 50035 }],
    tooFast: (retry_after) => [429, { message: "You are being rate limited.", retry_after, global: false }],
  },
  telegram: {
    address: (origin) => `telegram:-1001234 token=${env("BOT_TOKEN")} server=${origin}`,
    env: () => ({ BOT_TOKEN }),
    path: `/bot${BOT_TOKEN}/sendMessage`,
    rates: [
      [1, 1_000],
      [20, 60_000],
    ],
    read(body) {
      demand(body.message_thread_id !== 1, "Bad Request: message thread not found");
      return readTelegram(body);
    },
    receipt: [200, { ok: true, result: { message_id: 1 } }],
    unknown: [401, { ok: false, error_code: 401, description: "Unauthorized" }],
    refusal: (description) => [400, { ok: false, error_code: 400, description }],
    tooFast: (seconds) => [
      429,
      { ok: false, error_code: 429, description: "Too Many Requests", parameters: { retry_after: Math.ceil(seconds) } },
    ],
  },
  ntfy: {
    address: (origin) => `ntfy:${origin}/prices token=${env("NTFY_TOKEN")}`,
    env: () => ({ NTFY_TOKEN }),
    path: "/",
    rates: [[60, 300_000]],
    read(body, headers) {
      demand(headers.authorization === `Bearer ${NTFY_TOKEN}`, "unauthorized");
      return readNtfy(body);
    },
    receipt: [200, { id: "a1", event: "message" }],
    unknown: [404, { code: 40401, http: 404, error: "page not found" }],
    refusal: (error) => [400, { code: 40000, http: 400, error }],
    tooFast: () => [429, { code: 42901, http: 429, error: "limit reached: too many requests" }],
  },
  apprise: {
    address: (origin) => `apprise:${origin}/notify/prices tag=shop,home`,
    env: () => ({}),
    path: "/notify/prices",
    rates: [],
    read({ title, body, type, format }) {
      demand(body && /^(info|success|warning|failure)$/.test(type), "Payload lacks minimum requirements");
      demand(format === "text", "page text would be read as markup");
      return readPlain(title, body);
    },
    receipt: [200, { error: null, details: [] }],
    unknown: [204, ""],
    refusal: (error) => [400, { error }],
    tooFast: () => [429, ""],
  },
} satisfies Record<string, Protocol>;

/** Rates are measured by `clock`. Without one, none is enforced. */
export function startService(kind: ChannelKind, clock?: Now): Promise<StandIn> {
  if (kind === "email") return startSmtp();
  return kind === "sns" ? startSns() : startHttp(PROTOCOLS[kind], clock);
}

async function startHttp(protocol: Protocol, clock: Now | undefined): Promise<StandIn> {
  const timesMs: number[] = [];
  const replyTo = (path: string | undefined, headers: IncomingHttpHeaders, raw: string): Reply => {
    if (service.isDown) return [503, "<h1>Service Unavailable</h1>"];
    if (path !== protocol.path) return protocol.unknown;
    const waitsMs = protocol.rates.map(([count, ms]) => (timesMs.at(-count) ?? -Infinity) + ms - (clock?.nowMs() ?? 0));
    if (Math.max(...waitsMs) > 0) return protocol.tooFast(Math.max(...waitsMs) / 1000);
    try {
      demand(headers["content-type"] === "application/json", "invalid_payload");
      const body = JSON.parse(raw);
      service.received.push({ ...protocol.read(body, headers, raw), body, headers });
    } catch (error) {
      return protocol.refusal((error as Error).message);
    }
    if (clock) timesMs.push(clock.nowMs());
    return protocol.receipt;
  };
  const { origin, close } = await startServer(async (request, response) => {
    const [status, body, headers] = replyTo(request.url, request.headers, await textOf(request));
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const service: StandIn = {
    address: protocol.address(origin),
    env: protocol.env(origin),
    received: [],
    isDown: false,
    close,
  };
  return service;
}

export const smtpError = (responseCode: number, message: string) => Object.assign(new Error(message), { responseCode });

/** Offers STARTTLS with smtp-server's own certificate, which nobody trusts. `logins` has every attempt. */
export async function startSmtp(options: SMTPServerOptions = {}) {
  const logins: { isSecure: boolean }[] = [];
  const server = new SMTPServer({
    disableReverseLookup: true,
    closeTimeout: 1,
    onConnect: (_session, done) => done(service.isDown ? smtpError(421, "Service not available") : undefined),
    onAuth({ username, password }, session, done) {
      logins.push({ isSecure: session.secure });
      if (password === SMTP_PASSWORD) done(null, { user: username });
      else done(smtpError(535, `${password} is wrong`));
    },
    async onData(stream, { envelope }, done) {
      const raw = await textOf(stream);
      // RFC 5321 4.5.3.1.6.
      if (/[^\r\n]{999}/.test(raw)) return done(smtpError(500, "Line too long"));
      const mail = { ...readMail(raw), recipients: envelope.rcptTo.map(({ address }) => address) };
      service.received.push({
        subject: mail.subject,
        text: mail.text,
        links: mail.links,
        headers: mail.headers,
        body: mail,
      });
      done();
    },
    ...options,
  });
  // A client that hangs up is no fault of the server's.
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.server.address() as AddressInfo;
  const service = {
    address: `email:me@example.org smtp=smtp://alerts@example.org:${env("SMTP_PASSWORD")}@127.0.0.1:${port}`,
    env: { SMTP_PASSWORD },
    received: [] as Received[],
    isDown: false,
    logins,
    port,
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
  return service;
}

/** A topic of fauxqs with a queue subscribed. `env` leads a process to it. A name may end in `.fifo`. */
export async function startSns(name = "alerts") {
  const fauxqs = buildApp({ logger: false });
  await fauxqs.ready();
  const front = await startServer(async (request, response) => {
    if (service.isDown) return void response.writeHead(503).end();
    const body = await textOf(request);
    const complaint = snsComplaintOf(new URLSearchParams(body));
    if (complaint) return void response.writeHead(400).end(snsError("InvalidParameter", complaint));
    const answer = await fauxqs.inject({ method: "POST", url: "/", headers: request.headers, body });
    service.received.push(...(await topic.take()));
    response.writeHead(answer.statusCode, { "content-type": "text/xml" }).end(answer.body);
  });
  const credentials = { accessKeyId: "stand-in", secretAccessKey: "stand-in" };
  const topic = await createTopic(name, {
    endpoint: await fauxqs.listen({ host: "127.0.0.1", port: 0 }),
    region: "us-east-1",
    credentials,
  });
  const service = {
    address: `sns:${topic.arn}`,
    env: {
      AWS_ENDPOINT_URL_SNS: front.origin,
      AWS_ACCESS_KEY_ID: "stand-in",
      AWS_SECRET_ACCESS_KEY: "stand-in",
      AWS_EC2_METADATA_DISABLED: "true",
    },
    received: [] as Received[],
    isDown: false,
    requests: front.requests,
    publish: snsPublisher({ endpoint: front.origin, credentials }),
    async close() {
      topic.close();
      await Promise.all([front.close(), fauxqs.close()]);
    },
  };
  return service;
}

function snsComplaintOf(form: URLSearchParams): string | undefined {
  if (!/^\P{Cc}{1,99}$/u.test(form.get("Subject") ?? "none")) return "Invalid parameter: Subject";
  return Buffer.byteLength(form.get("Message") ?? "") > 262_144 ? "Invalid parameter: Message too long" : undefined;
}

export const snsError = (code: string, message: string) =>
  `<ErrorResponse><Error><Type>Sender</Type><Code>${code}</Code><Message>${message}</Message></Error></ErrorResponse>`;

async function createTopic(Name: string, config: object) {
  const [sns, sqs] = [new SNSClient(config), new SQSClient(config)];
  const fifo = (attribute: string) => (Name.endsWith(".fifo") ? { [attribute]: "true" } : undefined);
  const { TopicArn = "" } = await sns.send(new CreateTopicCommand({ Name, Attributes: fifo("FifoTopic") }));
  const { QueueUrl } = await sqs.send(new CreateQueueCommand({ QueueName: Name, Attributes: fifo("FifoQueue") }));
  await sns.send(new SubscribeCommand({ TopicArn, Protocol: "sqs", Endpoint: TopicArn.replace(":sns:", ":sqs:") }));
  sns.destroy();
  return {
    arn: TopicArn,
    async take(): Promise<Received[]> {
      const { Messages = [] } = await sqs.send(new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10 }));
      for (const { ReceiptHandle } of Messages) await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
      const envelopes = Messages.map(({ Body = "" }) => JSON.parse(Body));
      return envelopes.map((body) => ({ ...readPlain(body.Subject, body.Message), body, headers: {} }));
    },
    close: () => sqs.destroy(),
  };
}
