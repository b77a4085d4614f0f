import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { referenceTo } from "../../shared/model/secrets.ts";
import { startService } from "../alerts/channels/services.ts";
import { commandLine } from "../support/command.ts";
import { EMAIL, PASSWORD, startTradeShop } from "../web/login/trade-shop.ts";
import { CHROMIUM } from "../web/render/browser.ts";

const PW = referenceTo("env", "PW");
const FLAGS = ["--example", "name=Sencha;price=£4.50", "--delay", "0"];

function bytesUnder(folder: string): string {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile())
    .map((path) => (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString("latin1"))
    .join();
}

const WAYS = {
  form: (origin: string) => [
    "--login",
    `${origin}/login`,
    "--login-field",
    `Email=${EMAIL}`,
    "--login-field",
    `Password=${PW}`,
  ],
  steps: () => [
    ...["--render", "--max-loads", "0", "--step", 'click "Log in"', "--step", `fill "Email address" with "${EMAIL}"`],
    ...["--step", `fill "Password" with "${PW}"`],
  ],
};

it.for(["form", "steps"] as const)(
  "leaves the password of a login by %s in no file, output or alert, and no session after remove",
  { timeout: 240_000 },
  async (way, { skip }) => {
    skip(way === "steps" && !CHROMIUM);
    const [shop, hook] = await Promise.all([startTradeShop(), startService("webhook")]);
    onTestFinished(async () => void (await Promise.all([shop.close(), hook.close()])));
    const { run, folder, home } = commandLine({ PW: PASSWORD, WRAPWATCH_CHROMIUM: CHROMIUM, ...hook.env });
    const results = [
      await run("add", "w", `${shop.origin}/teas`, ...FLAGS, ...WAYS[way](shop.origin), "--notify", hook.address),
    ];
    const sessions = shop.memberIds();
    Object.assign(shop, { firstPrice: 3 }).endSessions();
    results.push(await run("check", "w"), await run("list", "--format", "yaml"));
    sessions.push(...shop.memberIds());
    writeFileSync(join(folder, "watches.yaml"), results.at(-1)?.out ?? "");
    results.push(await run("apply", "watches.yaml"), await run("show", "w", "--json"));
    results.push(await run("export", "w", "--out", "exports"), await run("copy", "w", "--to", "backup"));
    Object.assign(shop, { password: "another" }).endSessions();
    const refused = await run("check", "w");

    expect(results).toMatchObject(Array(7).fill({ status: 0 }));
    expect(results[3]?.out).toMatch(/unchanged|Nothing/);
    expect(refused).toMatchObject({ status: 1, out: expect.stringContaining("refused the login") });
    expect(hook.received).toHaveLength(1);
    const everything = bytesUnder(folder) + JSON.stringify([results, refused, hook.received]);
    expect(everything).toContain('"password":"REDACTED"');
    expect(everything).not.toMatch(/c0rrect|battery/);

    await run("remove", "w", "--yes");

    expect(sessions).toHaveLength(2);
    expect(sessions.filter((id) => bytesUnder(home).includes(id))).toEqual([]);
  },
);
