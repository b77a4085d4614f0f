import { request } from "node:http";
import { Validator } from "@seriousme/openapi-schema-validator";
import type { Command } from "commander";
import { describe, expect, it } from "vitest";
import { program } from "../../cli/program.ts";
import { consoleApp } from "../../console/server/app.ts";
import { RowCache } from "../../console/server/views/row-cache.ts";
import { SETTING_LIST } from "../../shared/app/about.ts";
import * as USE_CASES from "../../shared/app/use-cases/all.ts";
import { openStore } from "../../shared/app/use-cases/store.ts";
import { openConsole } from "../console/harness.ts";
import { temporaryFolder, testWorld } from "../support/world.ts";
import { operationsOf } from "./described.ts";

/** Each command's use cases. */
const COMMANDS = {
  add: "add",
  check: "check checkAll",
  list: "list watchFile",
  show: "show",
  "notify add": "addChannel",
  "notify edit": "editChannel",
  "notify remove": "removeChannel",
  "notify list": "channels",
  "notify test": "testChannel",
  "notify failed": "deliveries",
  "notify resend": "resend retry",
  "notify dismiss": "dismiss",
  rows: "rows",
  changes: "changes",
  history: "history",
  compare: "compare",
  source: "source sourcePage",
  sweep: "sweep",
  export: "exportWatch exportWatches",
  "exports add": "setExport",
  "exports list": "listExports",
  "exports run": "runExport",
  "exports pause": "pauseExport",
  "exports resume": "pauseExport",
  "exports remove": "removeExport",
  "catalog import": "importCatalog",
  "catalog use": "useOwnShop",
  "catalog edit": "editCatalog",
  "catalog schedule": "editCatalog sendReport",
  "catalog show": "catalog",
  "catalog remove": "removeCatalog",
  report: "report reportFile",
  "links list": "links",
  "links yes": "answerLinks",
  "links no": "answerLinks",
  edit: "edit replaceWrapper",
  apply: "apply",
  schema: "watchFileSchema",
  import: "importWatches",
  pause: "pause",
  resume: "resume",
  remove: "remove",
  teach: "teach",
  rollback: "rollback unpin",
  replay: "replay",
  status: "status redrive",
  learn: "learn",
  extract: "extract",
  offers: "offers",
  match: "match",
  discover: "discover",
};

const WITHOUT_A_ROUTE = {
  run: "The server runs the schedule itself. The library has run.",
  serve: "It is the server.",
  demo: "It makes a store and a server of its own.",
  copy: "It works on two stores, and one would be a path of the server or another stack.",
  coverage: "It reads dumps of many gigabytes, and no store.",
};

/** The API has these in pages, where the library streams them. */
const PAGED = { list: "listWatches", changes: "listChanges" };

const commandsOf = (parent: Command): string[] =>
  parent.commands.flatMap((command) =>
    command.commands.length ? commandsOf(command).map((name) => `${command.name()} ${name}`) : command.name(),
  );

async function described() {
  const server = await openConsole(testWorld().world);
  const { body: description } = await server.call("/openapi.json");
  return { ...server, description, operations: operationsOf(description) };
}

describe("the API's description", () => {
  it("is valid OpenAPI 3.1, with an id, a summary and the guards' errors for each operation", async () => {
    const { description, operations } = await described();
    const validator = new Validator();
    expect(await validator.validate(description)).toEqual({ valid: true });
    expect(validator.version).toBe("3.1");
    expect(() => validator.resolveRefs()).not.toThrow();
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
    for (const { path, summary, responses, parameters } of operations) {
      expect(summary).toMatch(/^[A-Z].{10,100}[^.]$/);
      expect(Object.keys(responses)).toEqual(expect.arrayContaining(["400", "401", "403", "500"]));
      const inPath = parameters.filter((one) => one.in === "path" && one.required).map(({ name }) => `{${name}}`);
      expect(inPath).toEqual(path.match(/\{\w+\}/g) ?? []);
    }
  });

  it("has every setting, names no flag, and leaves out the console's own routes", async () => {
    const { description } = await described();
    expect(Object.keys(description.components.schemas.GivenSettings.properties)).toEqual(
      SETTING_LIST.map(({ name }) => name),
    );
    expect(JSON.stringify(description)).not.toMatch(/ --[a-z]/);
    expect(Object.keys(description.paths).filter((path) => /picking|matrix|sheets|frame/.test(path))).toEqual([]);
  });

  it("has an operation, and the library a method, for each command that has no reason to lack one", async () => {
    const ids = (await described()).operations.map(({ operationId }) => operationId);
    const store = await openStore({ folder: temporaryFolder() });
    await store.close();
    expect(commandsOf(program()).sort()).toEqual(Object.keys({ ...COMMANDS, ...WITHOUT_A_ROUTE }).sort());
    const names = Object.keys(USE_CASES);
    expect(names).toEqual(expect.arrayContaining(Object.values(COMMANDS).join(" ").split(" ")));
    expect(names.filter((name) => !ids.includes(PAGED[name] ?? name))).toEqual([]);
    expect(Object.keys(store).sort()).toEqual([...names, "run", "close"].sort());
  });
});

describe("every route under /api, the console's own included", () => {
  const routesOf = (world) => {
    const { routes } = consoleApp(new RowCache(world), { token: "", hostNames: [], assets: "", onFault() {} });
    const own = routes.filter(({ method, path }) => method !== "ALL" && path.startsWith("/api/"));
    return [...new Set(own.map(({ method, path }) => `${method} ${path.replace(/:\w+/g, "x")}`))].map((one) =>
      one.split(" "),
    );
  };

  /** It sends no body, so one that is said to be long must be refused unread. */
  const statusOf = (url: string, method: string, headers: object) =>
    new Promise((resolve, reject) => {
      const asking = request(url, { method, headers: { ...headers }, agent: false }, ({ statusCode }) => {
        resolve(statusCode);
        asking.destroy();
      });
      asking.on("error", reject).flushHeaders();
    });

  it("refuses a request without the token, from another origin, for another host or with too long a body", async () => {
    const { world } = testWorld();
    const { origin, token } = await openConsole(world);
    const authorization = `Bearer ${token}`;
    const routes = routesOf(world);
    expect(routes.length).toBeGreaterThan(90);
    for (const [method, path] of routes) {
      const refusals = [
        [401, {}],
        [403, { authorization, origin: "https://other.example" }],
        [403, { authorization, host: "other.example" }],
        ...(method === "GET" ? [] : [[413, { authorization, "content-length": 43 << 20 }]]),
      ];
      for (const [status, headers] of refusals)
        expect(await statusOf(origin + path, method, headers), `${method} ${path}`).toBe(status);
    }
  });

  it("takes over 1 MB only where a body may hold files", async () => {
    const { operations, origin, token } = await described();
    const headers = { authorization: `Bearer ${token}`, "content-length": (1 << 20) + 1 };
    const holdsFiles = ({ requestBody }) => /schemas\/(File|Page)"/.test(JSON.stringify(requestBody ?? ""));
    for (const { method, path } of operations.filter((one) => one.method !== "GET" && !holdsFiles(one)))
      expect(await statusOf(`${origin}/api${path.replace(/[{}]/g, "")}`, method, headers), path).toBe(413);
  });
});
