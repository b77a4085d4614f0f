import { onTestFinished } from "vitest";
import { createFetcher } from "../../shared/web/fetch/fetcher.ts";
import type { TestServer } from "./server.ts";

/** The real fetcher, allowed to reach a loopback server. Both are closed when the test ends. */
export function fetcherFor(server: TestServer, options) {
  const fetcher = createFetcher({ allowPrivate: ["127.0.0.1"], ...options });
  onTestFinished(async () => {
    await fetcher.close();
    await server.close();
  });
  return fetcher;
}
