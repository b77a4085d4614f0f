import { type LookupAddress, type LookupAllOptions, type LookupOptions, lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { buildConnector } from "undici";
import { bareHost } from "../../model/address.ts";
import type { AddressGuard } from "./address-guard.ts";
import { FetchError, printable } from "./fetch-error.ts";

export const CONNECT_TIMEOUT_MS = 10_000;
/** Node drops a name's address for its next one after this long. Its own 250 ms is less than a far server needs. */
const ATTEMPT_TIMEOUT_MS = 2_500;

type Resolve = (
  host: string,
  options: LookupAllOptions,
  done: (error: Error | null, answers: LookupAddress[]) => void,
) => void;

/** The guard runs as a socket opens, on the very address that it opens to, so a changing DNS answer gains nothing. */
export function guardedConnector(
  guard: AddressGuard,
  signal: AbortSignal,
  resolve: Resolve = lookup,
): buildConnector.connector {
  // The socket needs the signal itself: undici notices an abort only once it has a connection.
  const connect = buildConnector({
    lookup: guardedLookup(guard, resolve),
    timeout: CONNECT_TIMEOUT_MS,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: ATTEMPT_TIMEOUT_MS,
    signal,
  });
  return (options: buildConnector.Options, callback: buildConnector.Callback): void => {
    // Node skips the look-up for an IP literal.
    const host = bareHost(options.hostname);
    if (isIP(host) && !guard(host, host)) queueMicrotask(() => callback(refusal(host, host), null));
    else connect(options, callback);
  };
}

function guardedLookup(guard: AddressGuard, resolve: Resolve): LookupFunction {
  return (host: string, options: LookupOptions, callback: Parameters<LookupFunction>[2]): void => {
    resolve(host, { ...options, all: true }, (error, answers) => {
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
