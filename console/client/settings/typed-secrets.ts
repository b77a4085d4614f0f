// A secret that is typed stays in this module's memory. A form holds a ticket for it, so the form can be stored,
// compared and restored like any other.

import { api } from "../services/api.ts";

const TICKET = /\$\{typed:\w+\}/g;
const REFERENCE = /^\$\{(?:env|ssm):([^}]*)\}$/;

const typed = new Map<string, { purpose: string; value: string }>();

/** Gives the ticket that stands for a value, in the place of an `old` one. */
export function ticketFor(purpose: string, value: string, old = ""): string {
  typed.delete(old);
  if (!value) return "";
  const ticket = `\${typed:${crypto.getRandomValues(new Uint32Array(2)).join("")}}`;
  typed.set(ticket, { purpose, value });
  return ticket;
}

/** Empty if the page was reloaded since. */
export const typedValue = (ticket: string): string => typed.get(ticket)?.value ?? "";

export const hasReference = (text: string): boolean => /\$\{(env|ssm):/.test(text);

/** The name of the secret, if the text is a reference and no more. */
export const referredName = (text: string): string | undefined => REFERENCE.exec(text)?.[1];

/** Has the server keep each typed secret that the data has a ticket for, and puts its reference in the ticket's place. */
export async function withSecretsKept<Data>(data: Data, url: string): Promise<Data> {
  const site = /^(?:\w+:\/\/)?(?:www\.)?([^/:?#]*)/.exec(url.trim())?.[1] ?? "";
  let text = JSON.stringify(data);
  for (const ticket of new Set(text.match(TICKET))) {
    const secret = typed.get(ticket);
    if (!secret) throw new Error("A password or other secret is forgotten when the page is reloaded. Type it again.");
    // A page may repeat a token without its scheme, and only what is kept is redacted.
    const scheme = (/^authorization$/i.test(secret.purpose) && /^\w+ /.exec(secret.value)?.[0]) || "";
    const body = { purpose: `${site} ${secret.purpose}`, value: secret.value.slice(scheme.length) };
    text = text.replaceAll(ticket, scheme + (await api<{ reference: string }>("/secrets", { body })).reference);
  }
  return JSON.parse(text);
}
