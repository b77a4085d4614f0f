import { onTestFinished } from "vitest";
import { routes, startServer } from "./server.ts";
import { cards } from "./teas.ts";

/** A shop on loopback with a listing at `url`. A test changes `pages` between requests. */
export async function startShop() {
  const pages: Parameters<typeof routes>[0] = { "/teas": cards() };
  const server = await startServer(routes(pages));
  onTestFinished(() => server.close());
  const visits = () => server.requests.filter(({ path }) => path === "/teas").length;
  return { ...server, pages, url: `${server.origin}/teas`, visits };
}
