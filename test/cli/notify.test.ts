import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { startServer } from "../support/server.ts";
import { startShop } from "../support/shop.ts";
import { cards, TEAS } from "../support/teas.ts";

it("delivers through an outage, shows what a channel refused, and resends it", { timeout: 60_000 }, async () => {
  const [shop, { run, records }] = [await startShop(), commandLine()];
  const hook = { status: 503, ids: [], bodies: [] };
  const server = await startServer(async (request, response) => {
    hook.ids.push(request.headers["webhook-id"]);
    hook.bodies.push(JSON.stringify(await json(request)));
    response.writeHead(hook.status).end();
  });
  onTestFinished(() => server.close());
  await run("notify", "add", "home", `webhook:${server.origin}/hook`);
  await run("add", "teas", shop.url, ...EXAMPLE_FLAGS, "--delay", "0", "--notify", "home", "--when", "price below 6");
  shop.pages["/teas"] = cards({ ...TEAS, Sencha: "£5.95" });
  expect(await run("check", "teas")).toMatchObject({ status: 0, err: expect.stringContaining("will be tried again") });
  expect((await run("list")).err).toContain("Alerts are waiting for home");

  hook.status = 410;
  await run("run", "--once");
  expect(await records("list")).toMatchObject([{ name: "teas", failedAlerts: 1 }]);

  hook.status = 204;
  expect(await run("notify", "resend")).toMatchObject({ status: 0, out: "Queued 1 message again.\n" });
  expect([hook.ids.length, new Set(hook.ids).size, await records("notify", "failed")]).toEqual([3, 1, []]);
  expect(hook.bodies[2]).toMatch(/Sencha.*£7\.50.*£5\.95/);
});
