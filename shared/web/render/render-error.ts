import type { Remedy } from "../../reasons.ts";
import { FetchError } from "../fetch/fetch-error.ts";

/** No usable page came of rendering. The host answered well or was never asked, so this does not count against it. */
export function renderError(reason: string, remedy?: Remedy): FetchError {
  return new FetchError("browser", reason, undefined, remedy);
}
