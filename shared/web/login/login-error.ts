import type { Remedy } from "../../reasons.ts";
import { FetchError, printable } from "../fetch/fetch-error.ts";

/** The page could not be had as a member. The host answered well, so this does not count against it. */
export const loginError = (reason: string, remedy?: Remedy): FetchError =>
  new FetchError("login", reason, undefined, remedy);

export const elsewhereError = (home: string, { origin }: URL): FetchError =>
  loginError(
    `The login was given for ${home}, but the page would send it to ${printable(origin)}, so it was not sent.`,
    {
      do: "give-cookies",
    },
  );
