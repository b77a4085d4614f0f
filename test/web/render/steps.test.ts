import type { RequestListener } from "node:http";
import { text as textOf } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { envSecrets } from "../../../shared/backends/local/env-secrets.ts";
import { referenceTo } from "../../../shared/model/secrets.ts";
import { systemClock } from "../../../shared/ports/system-clock.ts";
import { layered, withRendering } from "../../../shared/web/layers.ts";
import { answerCall, takeAnswer } from "../../../shared/web/render/remote.ts";
import { createRenderer } from "../../../shared/web/render/renderer.ts";
import { fetcherFor } from "../../support/fetcher.ts";
import { reply, routes, startServer, type TestServer } from "../../support/server.ts";
import { lines, refusalOf, testWorld } from "../../support/world.ts";
import { EMAIL, PASSWORD, type ShopOptions, startTradeShop } from "../login/trade-shop.ts";
import { CHROMIUM, describeInBrowser } from "./browser.ts";

function rendering(site: TestServer) {
  const t = testWorld();
  const renderer = createRenderer({
    allowPrivate: ["127.0.0.1"],
    clock: systemClock,
    chromium: () => ({ path: CHROMIUM }),
  });
  onTestFinished(() => renderer.close());
  // As on a stack, where the browser is another function's and only JSON passes.
  const sent = (value) => JSON.parse(JSON.stringify(value));
  const render = async (request, hostState) =>
    takeAnswer({ request, hostState }, sent(await answerCall(renderer, sent({ request, hostState }))));
  const fetchPage = layered(fetcherFor(site, { clock: systemClock }).fetchPage, withRendering(render));
  Object.assign(t.world, { fetcher: { fetchPage }, secrets: envSecrets({ PW: PASSWORD }) });
  return {
    ...t,
    addTeas: (price: string, steps: string[] | undefined, more = {}) =>
      t.add([{ name: "Sencha", price }], { urls: [`${site.origin}/teas`], render: true, maxLoads: 0, steps, ...more }),
    first: async () => lines(await t.rows())[0],
  };
}

const NAMES = ["Sencha", "Assam", "Oolong", "Rooibos"];

/** Consent is a script's cookie, the store is in the server's session, and the size is kept nowhere. */
async function grocer() {
  const state = { stores: new Set<string>(), choices: 0, price: 4, isChoiceRefused: false };
  const teas: RequestListener = (request, response) => {
    const id = /visit=(\d+)/.exec(request.headers.cookie ?? "")?.[1] ?? String(site.requests.length);
    const extra = state.stores.has(id) ? 1 : 0;
    const rows = NAMES.map(
      (name, index) => `<li><h3>${name}</h3><b>£<span>${(index ? 10 + index : state.price) + extra}</span>.50</b></li>`,
    );
    const page = `<header>Your store: <strong>${extra ? "Islington" : "Online"}</strong>
        <form method="post" action="/store"><input name="p" placeholder="Postcode"><button>Find store</button><button>Find recipes</button></form></header>
      <h1>Teas</h1><label>Size <select id="size"><option>Small</option><option>Large (1 kg)</option></select></label><ul>${rows.join("")}</ul>
      <div id="banner" role="dialog" style="position:fixed;inset:0;background:#fff">We bake cookies. <button>Do not accept</button><button id="yes">Accept all</button></div>
      <script>
        if (document.cookie.includes("consent=1")) banner.remove();
        else yes.onclick = () => { document.cookie = "consent=1; path=/"; banner.remove(); };
        size.onchange = () => { for (const figure of document.querySelectorAll("span")) figure.textContent *= 2; };
      </script>`;
    reply(200, { "set-cookie": `visit=${id}; HttpOnly` }, page)(request, response);
  };
  const store: RequestListener = async (request, response) => {
    state.choices++;
    if ((await textOf(request)) === "p=N1+9GU")
      state.stores.add(/visit=(\d+)/.exec(request.headers.cookie ?? "")?.[1] ?? "");
    response.writeHead(303, { location: "/" }).end();
  };
  const site = await startServer(routes({ "/": "<h1>Welcome</h1>", "/teas": teas, "/store": store }));
  return { state, site, ...rendering(site) };
}

const STORE = ['click "Accept"', 'fill "Postcode" with "N1 9GU"', 'click "Find store"'];
const SLOWLY = { timeout: 180_000 };

describeInBrowser("steps", SLOWLY, () => {
  it("choose a store once, and again when the site forgets it", async () => {
    const t = await grocer();
    await t.addTeas("£5.50", STORE);
    t.state.price = 2;

    expect(await t.check()).toMatchObject({ status: "ok" });
    expect([await t.first(), t.state.choices]).toEqual(["Sencha|£3.50", 1]);
    expect(t.site.requests.at(-1)?.headers.cookie).toContain("consent=1");

    t.state.stores.clear();

    expect(await t.check()).toMatchObject({ status: "ok" });
    expect([await t.first(), t.state.choices, (await t.changes()).length]).toEqual(["Sencha|£3.50", 2, 1]);
  });

  it("are taken at each check from the first that no cookie keeps", async () => {
    const t = await grocer();
    await t.addTeas("£10.50", [...STORE, 'choose "Large" in "Size"', 'wait for "£24.50"']);

    expect(await t.check()).toMatchObject({ status: "ok" });
    expect([await t.first(), t.state.choices]).toEqual(["Sencha|£10.50", 1]);
  });

  it.each([
    ['click "Acept all"', 'Step 1 (click "Acept all") found nothing to click. The nearest is "Accept all".'],
    ['click "Find"', 'could mean "Find store" or "Find recipes"'],
    ['choose "Larger" in "Size"', 'found no such option. The nearest is "Large (1 kg)".'],
  ])("fail by name: %s", async (step, words) => {
    const t = await grocer();

    expect(await refusalOf(t.addTeas("£4.50", [step]))).toContain(words);
  });
});

describeInBrowser("a choice", SLOWLY, () => {
  it("is made among radio buttons, and in a menu that a script draws", async () => {
    const rows = NAMES.map((name) => `<li><h3>${name}</h3><b>£4.50</b></li>`).join("");
    const page = `<h1>Teas</h1><fieldset><legend>Pack</legend><label><input type="radio" name="p" checked> Tin</label>
        <label><input type="radio" name="p" onchange="reprice('4', '8')"> Box</label></fieldset>
      <button aria-haspopup="listbox" aria-label="Currency" onclick="menu.hidden = false">GBP</button>
      <div id="menu" hidden><div role="option">USD</div><div role="option" onclick="reprice('£', '€')">EUR</div></div><ul>${rows}</ul>
      <script>reprice = (from, to) => { for (const price of document.querySelectorAll("b")) price.textContent = price.textContent.replace(from, to); }</script>`;
    const t = rendering(await startServer(routes({ "/teas": page })));

    await t.addTeas("€8.50", ['choose "Box" in "Pack"', 'choose "EUR" in "Currency"']);

    expect([(await t.check()).status, await t.first()]).toEqual(["ok", "Sencha|€8.50"]);
  });
});

describeInBrowser("steps that sign in", SLOWLY, () => {
  const SIGN_IN = [
    'click "Log in"',
    `fill "Email address" with "${EMAIL}"`,
    `fill "Password" with "${referenceTo("env", "PW")}"`,
    'click "Help"',
    'click "Continue"',
  ];
  const trading = async (options: ShopOptions) => {
    const shop = await startTradeShop(options);
    return { shop, ...rendering(shop) };
  };

  it("keep their session, renew it, and send a refused password once", async () => {
    const t = await trading({ api: "/session", robots: "User-agent: *\nDisallow: /login" });
    await t.addTeas("£4.50", SIGN_IN);
    expect([(await t.check()).status, t.shop.passwords.length]).toEqual(["ok", 1]);
    t.shop.endSessions();
    expect([(await t.check()).status, t.shop.passwords.length]).toEqual(["ok", 2]);

    Object.assign(t.shop, { password: "another" }).endSessions();

    for (const _check of [1, 2])
      expect(JSON.stringify(await t.check())).toMatch(/unavailable.*refused the login.*No such login/);
    expect([t.shop.passwords.length, await t.changes()]).toEqual([3, []]);
  });

  it("keep a script from sending the password to another origin", async () => {
    const other = await startServer(reply(200, { "access-control-allow-origin": "*" }));
    onTestFinished(() => other.close());
    const t = await trading({ api: `${other.origin}/session` });

    expect(await refusalOf(t.addTeas("£4.50", SIGN_IN))).toContain(`would send it to ${other.origin}`);
    expect(other.requests).toEqual([]);
  });

  it.each([
    [{ hasCaptcha: true }, "captcha"],
    [{ hasSecondFactor: true }, "second factor"],
  ])("name what stands in their way: %j", async (options, words) => {
    const t = await trading(options);

    expect(await refusalOf(t.addTeas("£4.50", SIGN_IN))).toContain(words);
  });

  it("do not count a password that they never send", async () => {
    const t = await trading({});

    expect(await refusalOf(t.addTeas("£4.50", SIGN_IN.slice(0, -1)))).toContain("none of them sent it");
  });

  it("are not needed beside a form login", async () => {
    const t = await trading({ guestsGet: "login" });
    const login = {
      login: `${t.shop.origin}/login`,
      loginFields: [`Email=${EMAIL}`, `Password=${referenceTo("env", "PW")}`],
    };
    await t.addTeas("£4.50", ['wait for "Oolong"'], login);

    expect([(await t.check()).status, t.shop.passwords.length]).toEqual(["ok", 1]);
  });
});

describeInBrowser("shadow roots", SLOWLY, () => {
  it("are read as they are drawn, and hold what steps and the loader press", async () => {
    const page = `<h1>Teas</h1><tea-list></tea-list><script>
      const define = (name, html, then = () => {}) => customElements.define(name, class extends HTMLElement {
        connectedCallback() { this.attachShadow({ mode: "open" }).innerHTML = html(this); then(this.shadowRoot); }
      });
      define("tea-card", (card) => '<style>i { display: none }</style><h3><slot>No name</slot></h3><i>£99.00</i><b>£' + card.dataset.price + '.50</b>');
      const cards = (names, from) => names.map((name, at) => '<tea-card data-price="' + (from + at) + '">' + name + "</tea-card>").join("");
      define("tea-list", () => '<button id="show">Show teas</button><div></div><button id="more" hidden>More</button>', (root) => {
        const [show, list, more] = root.children;
        show.onclick = () => { list.innerHTML = cards(["Sencha", "Assam", "Oolong"], 4); show.remove(); more.hidden = false; };
        more.onclick = () => { list.insertAdjacentHTML("beforeend", cards(["Rooibos"], 7)); more.remove(); };
      });
    </script>`;
    const t = rendering(await startServer(routes({ "/teas": page })));

    await t.addTeas("£4.50", ['click "Show teas"'], { maxLoads: 3 });

    expect(lines(await t.rows())).toEqual(["Sencha|£4.50", "Assam|£5.50", "Oolong|£6.50", "Rooibos|£7.50"]);
  });
});
