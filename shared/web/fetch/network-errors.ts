import { FetchError, printable, shownUrl } from "./fetch-error.ts";

const CAUSE_BY_CODE: [code: RegExp, cause: string][] = [
  [/^ENOTFOUND$/, "no host has that name"],
  [/^EAI_/, "the host's name could not be looked up"],
  [/^ECONNREFUSED$/, "the server refused the connection"],
  [/^(ENETUNREACH|EHOSTUNREACH)$/, "there is no route to the server"],
  [/^ETIMEDOUT$/, "the server did not accept the connection in time"],
  [/^(ECONNRESET|EPIPE)$/, "the answer was cut off"],
  [/^HPE_HEADER_OVERFLOW$/, "the answer's headers are too large"],
  [/^HPE_/, "the answer is cut off or is not valid HTTP"],
  [/^CERT_HAS_EXPIRED$/, "the server's certificate has expired"],
  [
    /^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/,
    "the server sent its certificate without that of its issuer; ask the site to send the whole chain, or save the " +
      "issuer's certificate in a PEM file and name that in NODE_EXTRA_CA_CERTS",
  ],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, "the server's certificate cannot be trusted, as it is for another name"],
  [/CERT|^UNABLE_TO_VERIFY/, "the server's certificate cannot be trusted"],
  [/^(ERR_SSL_|ERR_TLS_|EPROTO$)/, "no secure connection could be agreed"],
];

export function networkError(error: unknown, url: URL): FetchError {
  if (error instanceof FetchError) return error;
  return new FetchError("network", `${shownUrl(url)} could not be fetched: ${causeOf(error)}.`);
}

/** Words a socket's failure from its code alone, since its message may quote the server. */
export function causeOf(error: unknown): string {
  const code = error instanceof Error ? String((error as NodeJS.ErrnoException).code ?? error.name) : "unknown";
  return CAUSE_BY_CODE.find(([pattern]) => pattern.test(code))?.[1] ?? `error ${printable(code)}`;
}
