import type { Socket } from "node:net";
import { hostname } from "node:os";
import { unescape as percentDecode } from "node:querystring";
import { addAbortSignal } from "node:stream";
import { domainToASCII } from "node:url";
import { createTransport, type SendMailOptions } from "nodemailer";
import { bareHost } from "../../model/address.ts";
import type { Delivery } from "../../ports/courier.ts";
import { HOUR_MS } from "../../time.ts";
import { FetchError } from "../../web/fetch/fetch-error.ts";
import { causeOf } from "../../web/fetch/network-errors.ts";
import { guardedSocket } from "../../web/fetch/sockets.ts";
import { cardThatFits } from "./card.ts";
import type { FilledChannel } from "./fill.ts";
import { isMailbox } from "./forms.ts";
import { mailHtmlOf } from "./mail-html.ts";
import { headline } from "./page-text.ts";
import { failed, quotable, type SendRequest } from "./sender.ts";
import { plainBodyOf } from "./spans.ts";

interface SmtpError extends Error {
  code?: string;
  response?: string;
  responseCode?: number;
  recipient?: string;
}

/** Gmail hides what comes after 102 kB, and with it the count of further rows. By some reports it counts base64. */
const MAX_HTML_BYTES = 70_000;
const MAX_SUBJECT_LENGTH = 150;

export async function send(attempt: SendRequest): Promise<Delivery> {
  const server = new URL(attempt.channel.options.smtp ?? "");
  const mail = mailOf(attempt, server);
  let socket: Socket | undefined;
  try {
    socket = await connected(server, attempt);
    const transport = createTransport(settingsOf(server, socket, attempt));
    const { rejectedErrors = [] } = await transport.sendMail(mail);
    return rejectedErrors.length ? partlyRefused(rejectedErrors, attempt.channel) : { ok: true };
  } catch (error) {
    return failureOf(error as SmtpError, attempt.channel);
  } finally {
    socket?.destroy();
  }
}

const senderOf = ({ options, target }: FilledChannel, server: URL): string =>
  [options.from, percentDecode(server.username), ...target.split(",")].find((one) => one && isMailbox(one)) ?? "";

function mailOf(attempt: SendRequest, server: URL): SendMailOptions {
  const { channel, message, signal } = attempt;
  const to = channel.target.split(",");
  const from = senderOf(channel, server);
  const card = cardThatFits(attempt, (draft) => Buffer.byteLength(mailHtmlOf(draft, message)) <= MAX_HTML_BYTES);
  return {
    from: { name: "wrapwatch", address: from },
    to: to.map((address) => ({ name: "", address })),
    subject: headline(message.subject, MAX_SUBJECT_LENGTH),
    messageId: `<${message.id}@${domainOf(from)}>`,
    date: new Date(message.at),
    // RFC 3834 5: no out-of-office reply is sent to this.
    headers: { "Auto-Submitted": "auto-generated" },
    text: `${card.subject}\n\n${plainBodyOf(card)}`,
    html: mailHtmlOf(card, message),
    attachments: message.attachments?.map(({ name, base64 }) => ({
      filename: name,
      content: base64,
      encoding: "base64",
    })),
    signal,
  };
}

/** RFC 8314 7.3: port 465 is for TLS from the start, whatever the address says. */
export const isTlsFromStart = (server: URL): boolean => server.protocol === "smtps:" || server.port === "465";

/** Gmail refuses a client that greets with a loopback address, as one on a machine without a domain would. */
const greetingName = (from: string): string =>
  /^[\w-]+(\.[\w-]+)*\.(?!local(domain)?$)[a-z]+$/i.test(hostname()) ? hostname() : domainOf(from);

const domainOf = (address: string): string => domainToASCII(address.slice(address.indexOf("@") + 1));

/** Opens a bare socket through the guard, which nodemailer then secures. */
async function connected(server: URL, { guard, signal }: SendRequest): Promise<Socket> {
  const port = Number(server.port) || (isTlsFromStart(server) ? 465 : 587);
  return addAbortSignal(signal, await guardedSocket({ hostname: server.hostname, port }, guard, signal));
}

/** Where no TLS at all would do, so does the self-signed certificate that a relay is installed with. */
function settingsOf(server: URL, socket: Socket, { isOwn, channel, timeoutMs }: SendRequest): object {
  const host = bareHost(server.hostname);
  const needsTls = isTlsFromStart(server) || !isOwn(host, socket.remoteAddress ?? "");
  return {
    host,
    name: greetingName(senderOf(channel, server)),
    // Before the attempt's own time is up, so that the failure can be explained.
    greetingTimeout: timeoutMs * 0.8,
    connection: socket,
    secure: isTlsFromStart(server),
    requireTLS: needsTls,
    tls: { rejectUnauthorized: needsTls },
    auth: server.username ? { user: percentDecode(server.username), pass: percentDecode(server.password) } : undefined,
  };
}

/** RFC 5321 4.2.1: a reply of 5xx will not change, and one of 4xx may. */
const isPermanent = (error: SmtpError): boolean => (error.responseCode ?? 0) >= 500 && !isOverQuota(error);

/** Gmail's daily limit, which passes within a day. */
const isOverQuota = ({ response = "" }: SmtpError): boolean => /^5\d\d[ -]5\.4\.5\b/.test(response);

/** Microsoft 365's replies where a tenant, or the whole service, takes no passwords. */
const NO_PASSWORDS = /^5\d\d[ -]5\.7\.(30\b|139\b.*\bdisabled)/s;

function partlyRefused(errors: SmtpError[], channel: FilledChannel): Delivery {
  const recipients = quotable(errors.map(({ recipient }) => recipient).join(", "), channel);
  const reply = quotable(errors[0]?.response ?? "", channel);
  return failed(`The mail went to all but ${recipients}: ${reply}.`, errors.every(isPermanent));
}

function failureOf(error: SmtpError, channel: FilledChannel): Delivery {
  if (error instanceof FetchError) return failed(error.message);
  const { code = "", response, responseCode } = error;
  if (code === "ETLS" && response) return failed("The mail server offers no TLS, so nothing was sent; try smtps://.");
  if (isOverQuota(error))
    return { ...failed("The mail account has sent as much as it may in a day (5.4.5)."), retryAfterMs: HOUR_MS };
  if (NO_PASSWORDS.test(response ?? ""))
    return failed(
      "The mail server has logins by password switched off, and wrapwatch has no OAuth; send through another server or a relay.",
      true,
    );
  if (/Greeting never received/.test(error.message))
    return failed(
      "The mail server did not greet; if it starts with TLS on this port, use smtps:// in place of smtp://.",
    );
  // A reply to a login may repeat it, in base64.
  if (code === "EAUTH")
    return failed(
      `The mail server refused the login (${responseCode}); check the user and password.`,
      isPermanent(error),
    );
  if (response) return failed(`The mail server answered: ${quotable(response, channel)}.`, isPermanent(error));
  if (/wrong version number|packet length too long/.test(error.message))
    return failed("The mail server does not start with TLS on this port; try smtp:// in place of smtps://.");
  const isNodemailers = /^E(SOCKET|CONNECTION|TLS|PROTOCOL)$/.test(code);
  return failed(
    `The mail server could not be reached: ${isNodemailers ? quotable(error.message, channel) : causeOf(error)}.`,
  );
}
