import { cards, examplesOf, pathOf, product, TEAS } from "./teas.ts";
import { ORIGIN, testWorld, withWatch } from "./world.ts";

export const HOST = new URL(ORIGIN).hostname;

/** A watch on the listing at `/`, with the requests that adding it made forgotten. */
export async function listingWatch(options = {}, page = cards()) {
  const t = await withWatch(options, testWorld(), page);
  t.requests.length = 0;
  return t;
}

/** A watch on each tea's own page. `serve` puts a page, or any other answer, at every one of them. */
export async function detailWatch(originOf = (_index: number) => ORIGIN) {
  const t = testWorld();
  const serve = (answer, stock = TEAS) => {
    for (const [name, price] of Object.entries(stock)) t.pages[pathOf(name)] = answer(name, price);
  };
  serve(product);
  const urls = Object.keys(TEAS).map((name, index) => originOf(index) + pathOf(name));
  const added = await t.add(examplesOf("Assam", "Earl Grey"), { urls });
  t.requests.length = 0;
  return { ...t, serve, added };
}

/** Lets `act` happen once, between the next fetch and its commit. */
export function duringNextFetch({ world }, act: () => Promise<unknown>) {
  const { fetcher } = world;
  world.fetcher = {
    async fetchPage(request, hostState) {
      world.fetcher = fetcher;
      const fetched = await fetcher.fetchPage(request, hostState);
      await act();
      return fetched;
    },
  };
}

export const statuses = (checks) => checks.map(({ status }) => status);
export const events = ({ notices }) => notices.map(({ event }) => event);
