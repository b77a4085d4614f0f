import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { addWatch } from "../../shared/app/add.ts";
import type { World } from "../../shared/app/basics.ts";
import { lazyFetcher } from "../../shared/app/network.ts";
import { settingsFrom } from "../../shared/app/settings.ts";
import { checkAloud } from "../commands/check.ts";
import { inWorld, localBackend } from "../input/world.ts";
import { print, printProse } from "../print/terminal.ts";
import { addedPreview } from "../print/wrapper.ts";
import { showReport } from "./retailer.ts";
import { openShop, type Shop } from "./shop.ts";

/** Runs the real core on a store of its own, which is deleted afterwards. */
export async function demo({ serve, port }: { serve?: boolean; port: number }): Promise<void> {
  const home = await mkdtemp(join(tmpdir(), "wrapwatch-demo-"));
  try {
    await (serve ? (await import("./serve.ts")).serveDemo(home, port) : narrate(home));
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

async function narrate(home: string): Promise<void> {
  const shop = await openShop();
  try {
    await inWorld(await localBackend(home), await lazyFetcher({ WRAPWATCH_ALLOW_PRIVATE: "127.0.0.1" }), (world) =>
      tell(world, shop),
    );
  } finally {
    shop.close();
  }
  // Under `npm start` the command is not on the path.
  const command = process.env.npm_lifecycle_event ? "npx wrapwatch" : "wrapwatch";
  printProse(`\nTo see charts of several weeks in your browser, run "${command} demo --serve".`);
  printProse("\nNow a real site. Give its address, and two or three rows as the page shows them:\n");
  print(
    `  ${command} add shop 'https://shop.example/teas' --example 'name=Assam;price=£4.20' --example 'name=Sencha;price=£7.50'`,
  );
}

async function tell(world: World, shop: Shop): Promise<void> {
  printProse(
    `1. A tea shop runs at ${shop.url}. We show wrapwatch two of its rows: Earl Grey £4.80 and Rooibos £3.90.\n`,
  );
  const examples = ["Earl Grey", "Rooibos"].map((name) => ({ name, price: shop.stock.get(name) as string }));
  const request = {
    name: "teas",
    urls: [shop.url],
    teaching: { examples },
    settings: settingsFrom({ every: "1h", delay: "200ms" }),
  };
  print(addedPreview(await addWatch(world, request)));

  printProse("\n2. The shop cuts a price and adds a tea.\n");
  shop.stock.set("Sencha", "£5.95").set("Lapsang", "£6.30");
  await checkAloud(world, "teas");

  printProse("\n3. A bot wall answers in the shop's place, with status 200. No row is reported as removed.\n");
  shop.look = "wall";
  await checkAloud(world, "teas");

  printProse(
    "\n4. The shop comes back redesigned: the cards are a table, with the price first. One price has moved.\n",
  );
  shop.look = "table";
  shop.stock.set("Oolong", "£8.90");
  await checkAloud(world, "teas");

  printProse(
    "\n5. The shop also has its prices as JSON, in pence. The same kind of example finds them. Then Assam is cut.\n",
  );
  const inPence = [{ name: "Earl Grey", price: "4.80" }];
  await addWatch(world, { ...request, name: "feed", urls: [`${shop.url}.json`], teaching: { examples: inPence } });
  shop.stock.set("Assam", "£3.75");
  await checkAloud(world, "feed");

  printProse("\n6. Its terms are prose, so their text is watched. A counter of views ticks, and one clause changes.\n");
  await addWatch(world, { ...request, name: "terms", urls: [new URL("/terms", shop.url).href], teaching: {} });
  shop.returnDays = 14;
  await checkAloud(world, "terms");

  printProse("\n7. A retailer imports a sheet of three products, with their pages in two other shops.\n");
  await showReport(world);
}
