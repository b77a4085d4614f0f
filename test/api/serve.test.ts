import { expect, it, onTestFinished, vi } from "vitest";
import { commandLine } from "../support/command.ts";
import { routes, startServer } from "../support/server.ts";
import { cards, EXAMPLES, TEAS } from "../support/teas.ts";

const TOKEN = "a-token-of-twenty-characters";

it("serve does long operations in threads, and answers with what the command line prints", async () => {
  const pages = { "/": cards() };
  const site = await startServer(routes(pages));
  onTestFinished(site.close);
  const cli = commandLine({ WRAPWATCH_TOKEN: TOKEN });
  const { child, output, ended } = cli.start("serve", "--port", "0");
  const { origin } = new URL(await vi.waitUntil(() => output.out.match(/^http\S+(?=\n)/)?.[0], 50_000));
  const call = async (path: string, body?: object) => {
    const init = {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${TOKEN}` },
      body: JSON.stringify(body),
    };
    const response = await fetch(`${origin}/api${path}`, init);
    return [response.status, await response.json()];
  };
  const teas = { name: "teas", url: `${site.origin}/`, examples: EXAMPLES, settings: { delay: "0s" } };
  expect(await call("/watches?wait=600", teas)).toMatchObject([201, { rows: 8 }]);
  expect(await call("/watches?wait=600", teas)).toMatchObject([409, { remedy: "edit-or-remove" }]);
  expect(await call("/watches?wait=600", { ...teas, name: "gone", url: `${teas.url}gone` })).toMatchObject([502, {}]);
  expect(await call("/checks?wait=600", { watches: ["coffee"] })).toMatchObject([404, { remedy: "list-watches" }]);
  pages["/"] = cards({ ...TEAS, Sencha: "£6.00" });
  expect(await call("/watches/teas/checks?wait=600", {})).toMatchObject([200, { changed: 1 }]);
  expect((await call("/tasks"))[1].tasks[0]).toMatchObject({ operation: "check", done: 1, total: 1 });

  expect((await call("/watches/teas/history?row=sencha"))[1].entries).toEqual(
    await cli.records("history", "teas", "sencha"),
  );
  const [shown] = await cli.records("show", "teas");
  const { checks, ...details } = (await call("/watches/teas/details"))[1];
  expect(shown).toMatchObject({ ...details, settings: { every: "6h" } });
  expect(checks).toHaveLength(shown.checks.length);
  child.kill("SIGTERM");
  expect((await ended).status).toBe(0);
}, 120_000);
