import type { SMTPServerOptions } from "smtp-server";
import { describe, expect, it } from "vitest";
import { isTlsFromStart, send } from "../../../shared/alerts/channels/email.ts";
import { attemptAt, closedAfterTest, courierFor, lineOf, messageOf } from "./samples.ts";
import { smtpError, startSmtp } from "./services.ts";

const WITHOUT_TLS = { disabledCommands: ["STARTTLS"], allowInsecureAuth: true };
const started = async (options?: SMTPServerOptions) => closedAfterTest(await startSmtp(options));
const because = (words: string | RegExp) => ({ ok: false, reason: expect.stringMatching(words) });

describe("e-mail", () => {
  it("has a plain part, and a Message-ID made from the message's id", async () => {
    const service = await started();
    await courierFor(service).deliver(service.address, messageOf());
    expect(service.received[0]?.headers).toMatchObject({
      "message-id": "<msg_1@example.org>",
      from: "wrapwatch <alerts@example.org>",
      to: "me@example.org",
      "auto-submitted": "auto-generated",
    });
    expect(service.received[0]?.body.plain).toContain(`€12.00 → €9.00 (−25%)\nrule: price below 10\n${lineOf().url}`);
    expect(service.logins).toEqual([{ isSecure: true }]);
  });

  it("logs in without TLS at a listed private host", async () => {
    const service = await started(WITHOUT_TLS);
    expect(await courierFor(service).deliver(service.address, messageOf())).toEqual({ ok: true });
    expect(service.logins).toEqual([{ isSecure: false }]);
  });

  it.each([
    [WITHOUT_TLS, /offers no TLS/],
    [{}, /certificate/],
  ])("sends no password to any other host without trusted TLS: %j", async (options, reason) => {
    const service = await started(options);
    const attempt = await attemptAt(service);
    expect(await send({ ...attempt, guard: () => true, isOwn: () => false })).toMatchObject(because(reason));
    expect(service.logins).toEqual([]);
  });

  it.each([
    [{ secure: true }, /certificate/],
    [{}, /try smtp:\/\//],
  ])("holds smtps:// to trusted TLS on any host: %j", async (options, reason) => {
    const service = await started(options);
    const delivery = await courierFor(service).deliver(service.address.replace("smtp://", "smtps://"), messageOf());
    expect(delivery).toMatchObject(because(reason));
    expect(service.logins).toEqual([]);
  });

  it("greets with a name, not a loopback address", async () => {
    const names: string[] = [];
    const service = await started({
      onMailFrom: (_from, session, done) => done(void names.push(session.hostNameAppearsAs)),
    });
    await courierFor(service).deliver(service.address, messageOf());
    expect(names).toEqual([expect.stringMatching(/^[\w.-]+\.[a-z]+$/)]);
  });

  it("waits out a daily quota", async () => {
    const service = await started({
      onMailFrom: (_from, _session, done) => done(smtpError(550, "5.4.5 Daily user sending limit exceeded.")),
    });
    expect(await courierFor(service).deliver(service.address, messageOf())).toMatchObject({
      isFinal: false,
      retryAfterMs: 3_600_000,
    });
  });

  it.each([
    [550, "5.7.30 Basic authentication is not supported for Client Submission."],
    [535, "5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled for the Tenant."],
  ])("does not blame the password for %i %s", async (code, words) => {
    const service = await started({ onAuth: (_login, _session, done) => done(smtpError(code, words)) });
    expect(await courierFor(service).deliver(service.address, messageOf())).toMatchObject(because(/switched off/));
  });

  it("starts with TLS on port 465, and suggests it where a server does not greet", async () => {
    expect(["smtp://a:465", "smtp://a:587"].map((url) => isTlsFromStart(new URL(url)))).toEqual([true, false]);
    const service = await started({ secure: true });
    const delivery = await courierFor(service, { timeoutMs: 1000 }).deliver(service.address, messageOf());
    expect(delivery).toMatchObject(because(/use smtps:\/\//));
  });

  it("does not repeat a wrong password, or try it again", async () => {
    const service = await started();
    const delivery = await courierFor({ env: { SMTP_PASSWORD: "hunter2" } }).deliver(service.address, messageOf());
    expect(delivery).toEqual({
      ok: false,
      isFinal: true,
      reason: "The mail server refused the login (535); check the user and password.",
    });
  });

  it.each([
    [550, true],
    [451, false],
  ])("reports a recipient that is refused with %i", async (code, isFinal) => {
    const service = await started({
      authOptional: true,
      onRcptTo: ({ address }, _session, done) => done(address[0] === "b" ? smtpError(code, "Not here") : undefined),
    });
    const address = `email:a@example.org,b@example.org smtp=smtp://127.0.0.1:${service.port} from=me@example.org`;
    const reason = `The mail went to all but b@example.org: ${code} Not here.`;
    expect(await courierFor().deliver(address, messageOf())).toEqual({ ok: false, isFinal, reason });
    expect(service.received[0]?.body.recipients).toEqual(["a@example.org"]);
  });

  it("gives up on a server that says nothing", async () => {
    const service = await started({ onConnect: () => {} });
    const delivery = await courierFor(service, { timeoutMs: 50 }).deliver(service.address, messageOf());
    expect(delivery).toMatchObject({ ...because(/did not greet|No answer came/), isFinal: false });
  });
});
