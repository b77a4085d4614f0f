import { json } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { channelPauseMs } from "../../../shared/alerts/channels/address.ts";
import { guardsOf } from "../../../shared/alerts/channels/courier.ts";
import { send as sendToSlack } from "../../../shared/alerts/channels/slack.ts";
import { snsPublisher } from "../../../shared/backends/aws/sns-publisher.ts";
import { fakeClock } from "../../support/clock.ts";
import { reply, startServer } from "../../support/server.ts";
import type { Json } from "./readers.ts";
import { ALL_KINDS, attemptAt, closedAfterTest, courierFor, KINDS_FOR_PEOPLE, lineOf, messageOf } from "./samples.ts";
import { env, snsError, startService, startSns, WEBHOOK_SECRET } from "./services.ts";

const OK = { ok: true };
const CHATS = ["slack", "discord", "telegram", "ntfy"] as const;
const manyLines = Array.from({ length: 600 }, (_, n) =>
  lineOf({ title: `Tea ${n}`, url: `https://shop.example/${n}` }),
);

describe.each(KINDS_FOR_PEOPLE)("%s", (kind) => {
  it("shows the old and new value, the percentage and the link", async () => {
    const service = closedAfterTest(await startService(kind));
    expect(await courierFor(service).deliver(service.address, messageOf())).toEqual(OK);
    expect(service.received).toMatchObject([{ subject: "teas: 1 changed", links: [lineOf().url] }]);
    expect(service.received[0]?.text).toMatch(
      /Sencha 100 g.*\nprice: €12\.00 → €9\.00 \(?−25%\)?\nrule: price below 10/,
    );
  });

  it("sends a message without rows, with a command that can be copied", async () => {
    const service = closedAfterTest(await startService(kind));
    const text = 'Run "wrapwatch teach shop.example".';
    for (const news of [{ text }, {}]) {
      const message = messageOf({ event: "broken", watches: ["shop.example"], lines: [], ...news });
      expect(await courierFor(service).deliver(service.address, message)).toEqual(OK);
    }
    expect(service.received[0]?.text).toContain(text);
  });

  it("keeps the first rows and counts the rest", async () => {
    const service = closedAfterTest(await startService(kind));
    expect(await courierFor(service).deliver(service.address, messageOf({ lines: manyLines, more: 7 }))).toMatchObject(
      OK,
    );
    const { links = [], text } = service.received[0] ?? {};
    expect(links.length).toBeGreaterThanOrEqual(15);
    expect(links).toEqual(manyLines.slice(0, links.length).map(({ url }) => url));
    expect(text).toContain(`…and ${607 - links.length} more rows.`);
  });
});

describe.each(ALL_KINDS)("%s", (kind) => {
  it("asks for another attempt in an outage, and delivers after it", async () => {
    const service = await startService(kind);
    const deliver = () => courierFor(service).deliver(service.address, messageOf());
    service.isDown = true;
    expect(await deliver()).toMatchObject({ isFinal: false, reason: expect.stringMatching(/503|421/) });
    service.isDown = false;
    expect(await deliver()).toEqual(OK);
    await service.close();
    expect(await deliver()).toMatchObject({
      isFinal: false,
      reason: expect.stringContaining("refused the connection"),
    });
    expect(service.received).toHaveLength(1);
  });

  // The address of SNS is the SDK's, and no part of the channel.
  it.skipIf(kind === "sns")("does not connect to a private address that is not listed", async () => {
    const service = closedAfterTest(await startService(kind));
    const delivery = await courierFor(service, { allowPrivate: [] }).deliver(service.address, messageOf());
    expect(delivery).toMatchObject({ ok: false, reason: expect.stringContaining("WRAPWATCH_ALLOW_PRIVATE") });
    expect(service.received).toEqual([]);
  });
});

describe.each(CHATS)("the rate limit of %s", (kind) => {
  it("is kept at the channel's pace, and reported when it is passed", async () => {
    const clock = fakeClock(Date.now());
    const service = closedAfterTest(await startService(kind, clock));
    const courier = courierFor(service, { clock });
    const deliver = () => courier.deliver(service.address, messageOf());
    for (let count = 0; count < 65; count += 1) {
      clock.advance(channelPauseMs(service.address));
      expect(await deliver()).toEqual(OK);
    }
    const retryAfterMs = kind === "ntfy" ? {} : { retryAfterMs: channelPauseMs(service.address) };
    expect(await deliver()).toEqual({
      ok: false,
      isFinal: false,
      reason: expect.stringContaining("429"),
      ...retryAfterMs,
    });
  });
});

describe("a service's refusal", () => {
  async function deliveryTo(
    address: (origin: string) => string,
    listener: ReturnType<typeof reply>,
    timeoutMs?: number,
  ) {
    const server = closedAfterTest(await startServer(listener));
    const secrets = { HOOK: `${server.origin}/a/long-hook-secret`, TOKEN: "1:long-bot-secret" };
    const delivery = await courierFor({ env: secrets }, { timeoutMs }).deliver(address(server.origin), messageOf());
    return { ...delivery, requests: server.requests.length };
  }
  const slack = () => `slack:${env("HOOK")}`;
  const discord = () => `discord:${env("HOOK")}`;
  const telegram = (origin: string) => `telegram:5 token=${env("TOKEN")} server=${origin}/`;
  const ntfy = (origin: string) => `ntfy:${origin}/topic`;
  const apprise = (origin: string) => `apprise:${origin}/notify/key`;
  const webhook = (origin: string) => `webhook:${origin}/hook`;

  it.each([
    [slack, 410, "channel_is_archived", true, "Slack answered HTTP 410 (Gone): channel_is_archived."],
    [slack, 404, "Cannot POST /a/long-hook-secret", true, "Slack answered HTTP 404 (Not Found)."],
    [discord, 404, '{"message":"No \\u001b/a/long-hook-secret"}', true, ": No /a/REDACTED."],
    [telegram, 404, '{"description":"/bot1:long-bot-secret"}', true, ": /botREDACTED."],
    [slack, 400, '{"ok":false,"error":"invalid_workflow_input"}', true, ": invalid_workflow_input."],
    [apprise, 204, "", false, "sent nothing"],
    [apprise, 424, '{"error":"One or more notification could not be sent"}', false, "one of its services failed"],
    [apprise, 400, '{"error":"Bad payload"}', true, "Bad payload"],
    [ntfy, 403, '{"error":"forbidden"}', true, "ntfy answered HTTP 403 (Forbidden): forbidden."],
    [ntfy, 502, "null", false, "HTTP 502"],
    [webhook, 410, "", true, "HTTP 410"],
    [webhook, 404, "", false, "HTTP 404"],
    ...[slack, discord, telegram, ntfy, apprise].map(
      (chat) => [chat, 200, "<h1>Sign in</h1>", false, "but not as"] as const,
    ),
  ])("is explained in case %#", async (address, status, body, isFinal, reason) => {
    expect(await deliveryTo(address, reply(status, {}, body))).toMatchObject({
      isFinal,
      reason: expect.stringContaining(reason),
    });
  });

  it("is not followed elsewhere", async () => {
    const delivery = await deliveryTo(webhook, reply(307, { location: "/other" }));
    expect(delivery).toMatchObject({ reason: expect.stringContaining("redirects are not followed"), requests: 1 });
  });

  it("may name a pause", async () => {
    expect(await deliveryTo(webhook, reply(503, { "retry-after": "90" }))).toMatchObject({ retryAfterMs: 90_000 });
  });

  it("is not awaited for ever", async () => {
    const delivery = await deliveryTo(slack, (_request, response) => void response.write("o"), 50);
    expect(delivery).toMatchObject({ isFinal: false, reason: "No answer came within 0.05 s." });
  });
});

/** Answers each JSON request with what `answer` makes of it. */
async function jsonService(answer: (body: Json) => [status: number, body: object]) {
  const bodies: Json[] = [];
  const server = await startServer(async (request, response) => {
    bodies.push(await json(request));
    const [status, body] = answer(bodies.at(-1));
    response.writeHead(status).end(JSON.stringify(body));
  });
  return { ...closedAfterTest(server), bodies };
}

describe("Telegram", () => {
  it("names no thread for a forum's General topic", async () => {
    const service = closedAfterTest(await startService("telegram"));
    for (const thread of [1, 7]) await courierFor(service).deliver(`${service.address} thread=${thread}`, messageOf());
    expect(service.received.map(({ body }) => body.message_thread_id)).toEqual([undefined, 7]);
  });

  it("follows a group to its new number", async () => {
    const moved = { ok: false, description: "group chat was upgraded", parameters: { migrate_to_chat_id: -1005 } };
    const { origin, bodies } = await jsonService(({ chat_id }) => (chat_id === "-5" ? [400, moved] : [200, OK]));
    const address = `telegram:-5 token=${env("T")} server=${origin}`;
    expect(await courierFor({ env: { T: "1:a" } }).deliver(address, messageOf())).toEqual(OK);
    expect(bodies.map(({ chat_id }) => chat_id)).toEqual(["-5", "-1005"]);
  });
});

it("gives a Slack workflow flat variables, and takes its receipt", async () => {
  const { origin, bodies } = await jsonService(() => [200, OK]);
  const courier = courierFor({ env: { HOOK: `${origin}/triggers/T1/2/secret` } });
  expect(await courier.deliver(`slack:${env("HOOK")}`, messageOf())).toEqual(OK);
  expect(bodies).toEqual([{ subject: "teas: 1 changed", text: expect.stringContaining("€12.00 → €9.00") }]);
});

it("gives Apprise the addresses of services only from a secret", async () => {
  const { origin, bodies } = await jsonService(() => [200, { error: null }]);
  const courier = courierFor({ env: { URLS: "pover://user@token, matrixs://a:b@host/#room" } });
  const deliver = (urls: string) =>
    courier.deliver(`apprise:${origin}/notify urls=${urls}`, messageOf({ event: "broken" }));
  expect(await deliver(env("URLS"))).toEqual(OK);
  expect(await deliver("pover://user@token")).toMatchObject({ reason: expect.stringContaining("are a secret") });
  expect(bodies).toMatchObject([{ urls: "pover://user@token, matrixs://a:b@host/#room", type: "failure" }]);
});

describe("the courier", () => {
  it("fails what is under way when it is closed", async () => {
    const courier = courierFor();
    const server = closedAfterTest(await startServer(() => void courier.close()));
    const delivery = await courier.deliver(`webhook:${server.origin}/`, messageOf());
    expect(delivery).toMatchObject({ isFinal: false, reason: expect.stringContaining("stopped") });
  });

  it("keeps a message whose secret is missing, and gives up on a faulty address", async () => {
    const missing = await courierFor().deliver(`slack:${env("HOOK")}`, messageOf());
    expect(missing).toMatchObject({ isFinal: false, reason: expect.stringContaining("export HOOK") });
    expect(await courierFor().deliver("pigeon:home", messageOf())).toMatchObject({ isFinal: true });
  });

  it("sends a secret over http:// to the owner's own hosts only", async () => {
    const { isOwn, guard } = guardsOf(["10.0.0.0/8", "public.example"]);
    expect([isOwn("nas", "10.0.0.2"), isOwn("nas", "192.168.0.2"), isOwn("public.example", "8.8.8.8")]).toEqual([
      true,
      false,
      false,
    ]);
    const service = closedAfterTest(await startService("slack"));
    const attempt = await attemptAt(service);
    const delivery = await sendToSlack({ ...attempt, guard: () => true, isOwn: guard });
    expect(delivery).toMatchObject({ reason: expect.stringContaining("use https://") });
    expect(service.received).toEqual([]);
  });
});

describe("a webhook", () => {
  it("gets the documented JSON, signed, and the same id and body at each attempt", async () => {
    const service = closedAfterTest(await startService("webhook"));
    const clock = fakeClock(Date.now());
    for (const _attempt of [1, 2]) {
      expect(await courierFor(service, { clock }).deliver(service.address, messageOf())).toEqual(OK);
      clock.advance(60_000);
    }
    const [first, second] = service.received;
    const { moves: fields, ...row } = lineOf();
    expect(first?.body).toEqual({
      version: 1,
      id: "msg_1",
      type: "wrapwatch.changes",
      timestamp: "2026-03-01T09:30:00.000Z",
      data: {
        watches: ["teas"],
        subject: "teas: 1 changed",
        text: null,
        rows: [{ ...row, fields }],
        more: 0,
        shortened: false,
      },
    });
    expect(second).toMatchObject({
      text: first?.text,
      headers: { "webhook-id": "msg_1", "webhook-signature": expect.stringMatching(/^v1,/) },
    });
    expect(Number(second?.headers["webhook-timestamp"]) - Number(first?.headers["webhook-timestamp"])).toBe(60);
  });

  it("works without a secret, and takes a login", async () => {
    const service = closedAfterTest(await startService("webhook"));
    const [plain = ""] = service.address.split(" ");
    const courier = courierFor({ env: { P: "a@b" } });
    for (const address of [plain, plain.replace("//", `//me:${env("P")}@`)])
      await courier.deliver(address, messageOf());
    expect(service.received.map(({ headers }) => [headers["webhook-signature"], headers.authorization])).toEqual([
      [undefined, undefined],
      [undefined, `Basic ${btoa("me:a@b")}`],
    ]);
  });

  it.each([
    [`whsec_${"A".repeat(32)}`, { reason: expect.stringContaining("400") }],
    [`whsec_${"A".repeat(32)} ${WEBHOOK_SECRET}`, OK],
    ["too-short", { reason: expect.stringContaining("openssl rand") }],
  ])("is signed with each key of %s", async (HOOK_SECRET, delivery) => {
    const service = closedAfterTest(await startService("webhook"));
    expect(await courierFor({ env: { HOOK_SECRET } }).deliver(service.address, messageOf())).toMatchObject(delivery);
  });

  it("says so when it has to shorten a value", async () => {
    const service = closedAfterTest(await startService("webhook"));
    await courierFor(service).deliver(service.address, messageOf({ lines: [lineOf({ title: "x".repeat(30_000) })] }));
    expect(service.received[0]?.body.data).toMatchObject({
      shortened: true,
      more: 0,
      rows: [{ title: `${"x".repeat(99)}…` }],
    });
  });
});

describe("SNS", () => {
  it("is sent JSON on request, and drops a repeat on a FIFO topic", async () => {
    const service = closedAfterTest(await startSns("alerts.fifo"));
    for (const _attempt of [1, 2])
      expect(await courierFor(service).deliver(`${service.address} format=json`, messageOf())).toEqual(OK);
    expect(service.received).toHaveLength(1);
    const { Message, MessageAttributes } = service.received[0]?.body ?? {};
    expect(JSON.parse(Message)).toMatchObject({ version: 1, id: "msg_1" });
    expect(MessageAttributes).toMatchObject({
      event: { Value: "changes" },
      id: { Value: "msg_1" },
      watch: { Value: "teas" },
    });
  });

  it("is asked in the topic's region, and says when the topic is not there", async () => {
    const service = closedAfterTest(await startSns());
    const delivery = await courierFor(service).deliver("sns:arn:aws:sns:eu-north-1:000000000000:other", messageOf());
    expect(delivery).toEqual({
      ok: false,
      isFinal: true,
      reason: "SNS did not take the message: there is no such topic.",
    });
    expect(service.requests[0]?.headers.authorization).toContain("/eu-north-1/sns/");
  });

  it.each([
    ["AuthorizationError", 403, true, "lack sns:Publish"],
    ["Throttled", 429, false, "Slow down"],
  ])("explains %s", async (code, status, isFinal, reason) => {
    const server = closedAfterTest(await startServer(reply(status, {}, snsError(code, "Slow down"))));
    const publish = snsPublisher({ endpoint: server.origin, credentials: { accessKeyId: "a", secretAccessKey: "a" } });
    const delivery = await courierFor({ publish }).deliver("sns:arn:aws:sns:eu-north-1:000000000000:a", messageOf());
    expect(delivery).toMatchObject({ isFinal, reason: expect.stringContaining(reason) });
  });
});
