import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { applyEdit, planEdit } from "../../../shared/app/edit.ts";
import { removeWatch } from "../../../shared/app/manage.ts";
import { allowSignIn } from "../../../shared/app/sign-in.ts";
import { applyTeaching, proposeTeaching } from "../../../shared/app/teach.ts";
import { envSecrets } from "../../../shared/backends/local/env-secrets.ts";
import { referenceTo } from "../../../shared/model/secrets.ts";
import { settingsAfter, settingsFrom } from "../../../shared/model/typed-settings.ts";
import { sweep } from "../../../shared/retention/sweep.ts";
import { fillJar } from "../../../shared/store/jar.ts";
import { collect } from "../../../shared/streams.ts";
import { DAY_MS, HOUR_MS } from "../../../shared/time.ts";
import { Connections } from "../../../shared/web/fetch/connections.ts";
import { redactorFor, withoutPasswords } from "../../../shared/web/fetch/redact.ts";
import { BACKENDS } from "../../support/backends.ts";
import { fetcherFor } from "../../support/fetcher.ts";
import { reply, startServer } from "../../support/server.ts";
import { cards, EXAMPLES as TEAS } from "../../support/teas.ts";
import { lines, refusalOf, testWorld } from "../../support/world.ts";
import { EMAIL, PASSWORD, type ShopOptions, startTradeShop } from "./trade-shop.ts";

const PW = referenceTo("env", "PW");
const FIELDS = [`Email=${EMAIL}`, `Password=${PW}`];
const EXAMPLES = [{ name: "Sencha", price: "£4.50" }];

async function trading(options: ShopOptions = {}, backend?: unknown) {
  const t = testWorld(backend);
  const shop = await startTradeShop(options);
  const environment = { PW: PASSWORD };
  Object.assign(t.world, { fetcher: fetcherFor(shop, { clock: t.clock }), secrets: envSecrets(environment) });
  const login = { login: `${shop.origin}/login`, loginFields: FIELDS };
  return {
    ...t,
    shop,
    environment,
    addTrade: (more = {}, path = "/teas", examples = EXAMPLES) =>
      t.add(examples, { urls: [shop.origin + path], ...login, ...more }),
    first: async (name = "w") => lines(await t.rows(name))[0],
    accounts: async () => JSON.stringify(await collect(t.world.table.list("accounts"))),
  };
}

describe("a session that ends", () => {
  it.each<[string, ShopOptions, string?]>([
    ["shows guests' prices", {}],
    ["leads to the form, which robots.txt forbids", { guestsGet: "login", robots: "User-agent: *\nDisallow: /login" }],
    ["leads to a form in two steps", { guestsGet: "login", hasTwoSteps: true }],
    ["is refused, with the form's token in a cookie", { guestsGet: 403, token: "cookie" }],
    ["hides the page", { guestsGet: 404 }],
    ["changes nothing but the prices", { hasPlainFrame: true }],
    ["changes nothing but the prices in data", {}, "/teas.json"],
  ])("and %s is renewed once, with no false change", async (_name, options, path) => {
    const t = await trading(options);
    await t.addTrade({}, path);
    expect(await t.check()).toMatchObject({ status: "ok" });
    expect(t.shop.passwords).toEqual([PASSWORD]);

    t.shop.endSessions();
    t.shop.firstPrice = 3;

    expect(await t.check()).toMatchObject({ status: "ok" });
    expect([await t.first(), (await t.changes()).length]).toEqual(["Sencha|£3.50", 1]);
    expect(t.shop.passwords).toHaveLength(2);
  });

  it("is renewed for a whole shop, which is read from its pages", async () => {
    const t = await trading();
    await t.addTrade({ sitemap: true, maxPages: 100, teaching: {} }, "/");
    t.shop.endSessions();
    t.shop.requests.length = 0;

    expect(await t.check()).toMatchObject({ status: "ok", rows: 5 });
    expect([await t.first(), await t.changes()]).toEqual([expect.stringMatching(/£[4-8]\.50/), []]);
    expect(t.shop.passwords).toHaveLength(2);
    expect(t.shop.requests.filter(({ path }) => path.includes("json"))).toEqual([]);
  });

  it("costs no request while it lasts, where the page itself tells", async () => {
    const t = await trading();
    await t.addTrade();
    t.shop.requests.length = 0;

    await t.check();

    expect(t.shop.requests.map(({ path }) => path)).toEqual(["/teas"]);
  });

  it("is not the cause of a guest's page from a cache, which is refused without a sign-in", async () => {
    const t = await trading();
    await t.addTrade();
    t.shop.options.isCached = true;

    expect(JSON.stringify(await t.check())).toMatch(/unavailable.*shown as to a guest/);
    expect([await t.first(), t.shop.passwords.length]).toEqual(["Sencha|£4.50", 1]);
  });

  it("is renewed three times an hour at most", async () => {
    const t = await trading();
    await t.addTrade();
    const statuses = [];
    for (const waitMs of [0, 0, 0, 0, HOUR_MS]) {
      t.clock.advance(waitMs);
      t.shop.endSessions();
      statuses.push((await t.check()).status);
    }

    expect(statuses).toEqual(["ok", "ok", "unavailable", "unavailable", "ok"]);
    expect([t.shop.passwords.length, await t.changes()]).toEqual([4, []]);
  });
});

describe("a password that is refused", () => {
  it.each<ShopOptions>([
    {},
    { refusal: 422 },
    { refusal: "home" },
    { refusal: "locked" },
    { refusal: "locked", hasPlainFrame: true },
  ])("is sent once and told once, until it changes: %j", async (options) => {
    const t = await trading(options);
    await t.addTrade();
    t.shop.password = "the next one, 2031";
    t.shop.endSessions();

    for (let day = 0; day < 5; day++) {
      t.clock.advance(DAY_MS);
      expect(await t.check()).toMatchObject({ status: "unavailable" });
    }

    expect([t.shop.passwords.length, await t.first()]).toEqual([2, "Sencha|£4.50"]);
    expect(t.notices).toMatchObject([{ event: "unavailable", text: expect.stringContaining("check w --sign-in") }]);
    expect(JSON.stringify(t.notices) + (await t.accounts())).not.toContain("c0rrect");
    t.environment.PW = t.shop.password;
    expect(await t.check()).toMatchObject({ status: "ok" });
  });

  it("is sent again when the owner asks", async () => {
    const t = await trading();
    await t.addTrade();
    Object.assign(t.shop, { password: "locked for now" }).endSessions();
    await t.check();
    t.shop.password = PASSWORD;
    expect(await t.check()).toMatchObject({ status: "unavailable" });

    await allowSignIn(t.world, "w");

    expect(await t.check()).toMatchObject({ status: "ok" });
  });

  it("as if the site were down is sent three times, and then once a day", async () => {
    const t = await trading({ refusal: 500 });
    await t.addTrade();
    Object.assign(t.shop, { password: "another" }).endSessions();

    for (let hour = 0; hour < 40; hour++) {
      t.clock.advance(HOUR_MS);
      await t.check();
    }

    expect(t.shop.passwords).toHaveLength(1 + 3 + 1);
  });

  it("adds no watch, and is not sent for the next watch of a file", async () => {
    const t = await trading({ refusal: "locked" });
    t.environment.PW = "wrong";

    for (const name of ["a", "b"])
      expect(await refusalOf(t.addTrade({ name }))).toContain("no page shows that it signed in");

    expect(t.shop.passwords).toEqual(["wrong"]);
  });
});

describe("a login that cannot be made", () => {
  it.each<[ShopOptions, string[], RegExp, number]>([
    [{ hasCaptcha: true }, FIELDS, /captcha.*--cookies/, 0],
    [{ hasSecondFactor: true }, FIELDS, /second factor.*--cookies/, 1],
    [{ api: "/session" }, FIELDS, /sent by a script.*--step/, 0],
    [{}, ["Customer number=7", `Password=${PW}`], /asks for "E-mail address".*no field "Customer number"/, 0],
    [{}, [`Email=${EMAIL}`, `Kennwort=${PW}`], /asks for "Password".*no field "Kennwort"/, 0],
    [{}, [`Email=${PW}`, "user=hunter2"], /"user" is a password/, 0],
  ])("is explained: %j %j", async (options, loginFields, words, sent) => {
    const t = await trading(options);

    expect(await refusalOf(t.addTrade({ loginFields }))).toMatch(words);
    expect(t.shop.passwords).toHaveLength(sent);
  });

  it.each([
    ["/", "has no login form. Check --login."],
    ["/nowhere", "(Not Found) instead of the page. Check --login."],
  ])("at %s blames the address, and leaves a newsletter's form alone", async (path, words) => {
    const t = await trading();

    expect(await refusalOf(t.addTrade({ login: t.shop.origin + path }))).toContain(words);
    expect(t.shop.requests.map((request) => request.path)).toEqual([path]);
  });

  it("goes on with a browser's cookies, and never takes a guest's prices when they end", async () => {
    const t = await trading();
    await t.addTrade();
    t.shop.options.hasCaptcha = true;
    const cookie = { key: "sid", value: t.shop.signInByHand(), domain: "127.0.0.1", path: "/", hostOnly: true };
    await fillJar(t.world.table, (await t.watch()).id, t.shop.origin, [cookie]);
    expect(await t.check()).toMatchObject({ status: "ok" });

    t.shop.endSessions();

    expect(JSON.stringify(await t.check())).toMatch(/unavailable.*captcha/);
    expect([t.shop.passwords.length, await t.first()]).toEqual([1, "Sencha|£4.50"]);
  });
});

it("signs in at a service on another origin, which hands the session on by a form that sends itself", async () => {
  const t = testWorld();
  const passwords: (string | null)[] = [];
  const service = await startServer(async (request, response) => {
    const sent = new URLSearchParams(await text(request));
    if (request.method === "POST") passwords.push(sent.get("pw"));
    const page = sent.has("pw")
      ? `<form method="post" action="${site.origin}/back"><input type="hidden" name="ticket" value="${sent.get("state")}"></form>
         <script>document.forms[0].submit()</script>`
      : `<h1>Sign in</h1><form method="post"><input type="hidden" name="state" value="${request.url?.split("=")[1]}">
         <table><tr><td>Email:<td><input name="u"><tr><td>Password:<td><input name="pw" type="password"></table></form>`;
    reply(200, {}, page)(request, response);
  });
  onTestFinished(() => service.close());
  const login = `http://localhost:${service.port}/enter`;
  const site = await startServer(async (request, response) => {
    const isBack = (await text(request)) === "ticket=7";
    if (isBack) response.writeHead(302, { location: "/", "set-cookie": "member=1" }).end();
    else if (request.headers.cookie === "member=1") reply(200, {}, cards())(request, response);
    else response.writeHead(302, { location: `${login}?state=7` }).end();
  });
  const fetcher = fetcherFor(site, { clock: t.clock, allowPrivate: ["127.0.0.1", "localhost"] });
  Object.assign(t.world, { fetcher, secrets: envSecrets({ PW: PASSWORD }) });

  await t.add(TEAS, { urls: [`${site.origin}/`], login, loginFields: FIELDS, ignoreRobots: true });

  expect([(await t.check()).status, passwords]).toEqual(["ok", [PASSWORD]]);
});

describe("a password", () => {
  it("does not go to another origin that the form names", async () => {
    const other = await startServer((_request, response) => response.end());
    onTestFinished(() => other.close());
    const t = await trading({ action: `${other.origin}/session` });

    expect(await refusalOf(t.addTrade())).toContain(`would send it to ${other.origin}`);
    expect(other.requests).toEqual([]);
  });

  it("that could be a word of a row is masked only beside its name, and kept in no cookie", () => {
    const { text: masked } = redactorFor({ origin: "", headers: {}, secrets: ["oolong"] });
    const cookies = ["pw=oolong", `pw=${btoa("oolong")}`, "size=1"].map((value) => ({ key: "k", value }));

    expect(masked('<li>oolong</li><input type="password" value="oolong">')).toBe(
      '<li>oolong</li><input type="password" value="REDACTED">',
    );
    expect(withoutPasswords({ cookies }, ["oolong"]).cookies).toEqual([{ key: "k", value: "size=1" }]);
  });

  it("does not go without TLS to a host that is not the owner's", async () => {
    const { shop } = await trading();
    const asIfPublic = new Connections(
      () => true,
      () => false,
    );
    const outgoing = {
      url: new URL(shop.origin),
      method: "POST",
      headers: {},
      body: "",
      signal: new AbortController().signal,
    };

    await expect(asIfPublic.send({ ...outgoing, isSecret: true }, async () => 1)).rejects.toThrow("without TLS");
    expect(shop.requests).toEqual([]);
  });

  it.each([
    { login: "https://shop.example/", loginField: ["Email=a", "Password=hunter2"] },
    { login: "https://shop.example/", loginField: [`Email=${PW}`, `Passwort=hunter2${PW}`] },
    { login: "https://shop.example/", loginField: ["hunter2"] },
    { login: "https://ann:hunter2@shop.example/", loginField: FIELDS },
    { render: true, step: ['fill "Password" with "hunter2"'] },
    { render: true, step: ["fill Password with hunter2"] },
  ])("that is spelled out is refused, and not quoted: %j", async (typed) => {
    expect(await refusalOf(() => settingsFrom(typed))).not.toContain("hunter2");
  });
});

describe.each(BACKENDS)("the watches of one account on %s", (_name, open) => {
  it("share a session, which goes with the last of them", async () => {
    const t = await trading({ hasOneSession: true }, await open());
    await refusalOf(t.addTrade({}, "/teas", [{ name: "No such tea", price: "£1" }]));
    for (const name of ["a", "b", "c"]) await t.addTrade({ name }, `/teas?list=${name}`);
    expect(t.shop.passwords).toHaveLength(1);

    t.shop.endSessions();
    for (const name of ["b", "a", "c", "b"]) expect(await t.check(undefined, name)).toMatchObject({ status: "ok" });
    expect(t.shop.passwords).toHaveLength(2);

    const [session] = t.shop.memberIds();
    expect(await t.accounts()).toContain(session);
    for (const name of ["a", "b", "c"]) await removeWatch(t.world, name);
    expect(await t.accounts()).not.toContain(session);
    t.clock.advance(2 * DAY_MS);
    await sweep(t.world);
    expect(await t.accounts()).toBe("[]");
  });
});

it("takes guests' prices for other terms once its login is taken away, and reports no change for them", async () => {
  const t = await trading();
  await t.addTrade();
  const watch = await t.watch();
  await applyEdit(
    t.world,
    await planEdit(t.world, watch, { settings: settingsAfter(watch.settings, { login: false }) }),
  );
  expect(await t.check()).toMatchObject({ status: "partial" });
  await applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples: [], notRows: [], accept: true }));
  expect(await t.check()).toMatchObject({ status: "ok" });
  expect(await t.first()).not.toBe("Sencha|£4.50");
  expect(await t.changes()).toEqual([]);
});
