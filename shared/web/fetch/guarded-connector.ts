import { type LookupOptions, lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { buildConnector } from "undici";
import { bareHost } from "../../model/address.ts";
import type { AddressGuard } from "./address-guard.ts";
import { FetchError, printable } from "./fetch-error.ts";

export const CONNECT_TIMEOUT_MS = 10_000;

/** The guard runs as a socket opens, on the very address that it opens to, so a changing DNS answer gains nothing. */
export function guardedConnector(guard: AddressGuard, signal: AbortSignal): buildConnector.connector {
  // The socket needs the signal itself: undici notices an abort only once it has a connection.
  const connect = buildConnector({ lookup: guardedLookup(guard), timeout: CONNECT_TIMEOUT_MS, signal });
  return (options: buildConnector.Options, callback: buildConnector.Callback): void => {
    // Node skips the look-up for an IP literal.
    const host = bareHost(options.hostname);
    if (isIP(host) && !guard(host, host)) queueMicrotask(() => callback(refusal(host, host), null));
    else connect(options, callback);
  };
}

function guardedLookup(guard: AddressGuard): LookupFunction {
  return (host: string, options: LookupOptions, callback: Parameters<LookupFunction>[2]): void => {
    lookup(host, { ...options, all: true }, (error, answers) => {
      if (error) return callback(error, []);
      const permitted = answers.filter(({ address }) => guard(host, address));
      const [first] = permitted;
      if (!first) return callback(refusal(host, answers[0]?.address ?? host), []);
      return options.all ? callback(null, permitted) : callback(null, first.address, first.family);
    });
  };
}

export function refusal(host: string, ip: string): FetchError {
  const subject = host === ip ? ip : `${printable(host)} leads to ${ip}, which`;
  return new FetchError(
    "address",
    `${subject} is not a public address; if it is yours, list ${printable(host)} in WRAPWATCH_ALLOW_PRIVATE.`,
  );
}
