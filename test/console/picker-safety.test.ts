import { once } from "node:events";
import { createServer } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { FRAME_POLICY } from "../../console/server/picking/frame-routes.ts";
import { reply } from "../support/server.ts";
import { cards, EXAMPLES } from "../support/teas.ts";
import { describeInBrowser } from "./harness.ts";
import { consoleWithSite, framed, openAddress } from "./picker-support.ts";

const PICTURE = reply(
  200,
  { "content-type": "image/svg+xml" },
  '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>document.title="ran"</script></svg>',
);
const css = (text: string) => reply(200, { "content-type": "text/css" }, text);

/** A second server on loopback that counts connections, so that even a `preconnect` would show. */
async function bystander() {
  const seen = { connections: 0 };
  const server = createServer((socket) => {
    seen.connections++;
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { seen, origin: `http://127.0.0.1:${server.address().port}` };
}

/** The fetcher itself would follow a refresh that comes at once, or from a page with little text. */
function restless(other: string): string {
  const run = `top.ran=1;fetch('${other}/ran')`;
  return `<!doctype html><html manifest="${other}/m"><head><base href="${other}/" target="_top">
    <meta http-equiv="refresh" content="1;url=${other}/refresh">
    ${["prefetch", "preconnect", "dns-prefetch", "prerender", "modulepreload", "icon", "stylesheet"].map((rel) => `<link rel="${rel}" href="${other}/${rel}">`).join("")}
    <link rel="preload" as="image" imagesrcset="${other}/preload 1x">
    <script src="${other}/script.js"></script><script>${run}</script>
    <script type="speculationrules">{"prefetch":[{"urls":["${other}/rule"]}]}</script>
    <style>@import "${other}/import"; @font-face{font-family:f;src:url(${other}/font)} h1{font-family:f;background:url('${other}/back')}
      h2{background:image-set("${other}/set" 1x)} p{background:u\\72l(${other}/escaped)} a{cursor:url(${other}/cursor),auto}</style>
    </head><body onload="${run}" background="${other}/body">
    <h1 onmouseover="${run}" onclick="${run}">Heading</h1><h2 style="border-image:url(${other}/border)">Second</h2>
    <p><a href="javascript:${run}">Script link</a></p><p><a href="${other}/link" ping="${other}/ping">Plain link</a></p>
    <form action="${other}/form"><input name="parentElement" autofocus onfocus="${run}"><button formaction="${other}/action">Send</button><input type="image" src="${other}/input"></form>
    <img name="querySelector" src="${other}/img" srcset="${other}/srcset 2x" onerror="${run}"><picture><source srcset="${other}/source"><img></picture>
    <svg onload="${run}"><script>${run}</script><image href="${other}/svg"/><use href="${other}/use#a"/><rect fill="url(${other}/fill)"/>
      <style>a{color:red}<img src="${other}/breakout" onerror="${run}"></style><foreignObject><iframe src="${other}/foreign"></iframe></foreignObject></svg>
    <math><mtext><table><mglyph><style><img src="${other}/math"></style></table></math>
    <noscript><p title="</noscript><img src='${other}/noscript'>"></p></noscript>
    <iframe srcdoc="<script>${run}</script><img src='${other}/srcdoc'>"></iframe><iframe src="${other}/frame"></iframe>
    <object data="${other}/object"></object><embed src="${other}/embed"><video autoplay poster="${other}/poster" src="${other}/video"></video>
    <div><template shadowrootmode="open"><img src="${other}/shadow"></template></div>
    <p>&lt;img src="${other}/text"&gt;</p><p>${"There is enough to read here. ".repeat(20)}</p></body></html>`;
}

async function openRestless() {
  const other = await bystander();
  const test = await consoleWithSite({ "/": restless(other.origin) });
  // Whatever reaches the bystander has then come from the browser.
  const { fetcher } = test.world;
  const refusal = { ok: false, failure: "address", reason: "Refused." };
  test.world.fetcher = {
    fetchPage: async (request, hostState) =>
      request.url.startsWith(other.origin) ? refusal : fetcher.fetchPage(request, hostState),
  };
  return { ...test, other };
}

describeInBrowser("a watched page in the console", () => {
  it("runs nothing, goes nowhere and reaches no other server, however it is clicked", async () => {
    const { console, site, other } = await openRestless();
    const page = await console.visit("/add");
    const requested: string[] = [];
    page.context().on("requestfinished", (request) => requested.push(request.url()));
    await openAddress(page, `${site.origin}/`);
    const address = page.frames()[1].url();

    for (const text of ["Heading", "Script link", "Plain link", "Send"])
      for (const button of ["left", "middle"] as const)
        await framed(page).getByText(text).click({ button, force: true });
    await page.waitForLoadState("networkidle");

    expect(other.seen.connections).toBe(0);
    expect(requested.filter((url) => !url.startsWith(console.origin))).toEqual([]);
    expect(await page.evaluate("window.ran")).toBeUndefined();
    expect(page.frames().map((frame) => frame.url())).toEqual([`${console.origin}/add`, address]);
    expect(page.context().pages()).toHaveLength(1);
    expect(await page.locator("iframe").getAttribute("sandbox")).toBe("allow-same-origin");
  });

  it("is inert by its markup, and by its policy too", async () => {
    const { console, site, other } = await openRestless();
    const { frame } = (await console.call("/picking/drafts", { url: `${site.origin}/` })).body;
    const answer = await fetch(console.origin + frame);
    const markup = await answer.text();

    expect(answer.headers.get("content-security-policy")).toBe(FRAME_POLICY);
    expect(markup).not.toMatch(
      /<(script|iframe|object|embed|video|base|meta|form|template|math)\b|<[^>]*\s(on\w+|name|srcset|ping)=/i,
    );
    // An escaped `url` is left to the policy. The others are mere text.
    expect(markup.match(new RegExp(`${other.origin}/(?!ran)\\w+`, "g"))?.map((url) => url.split("/")[3])).toEqual([
      "escaped",
      "math",
      "text",
    ]);
  });

  it("shows styles and pictures through the console, with a watch's login kept to its origin", async () => {
    const elsewhere = await consoleWithSite({ "/far.css": css("h2{color:rgb(0,0,9)}") });
    const head = `<link rel=stylesheet href="/css/main.css"><link rel=stylesheet href="${elsewhere.site.origin}/far.css">`;
    const { console, site, add } = await consoleWithSite({
      "/": cards().replace(
        "<main>",
        `${head}<main><img src="/blank.gif" data-src="/late.svg"><img srcset="/set.svg 1x">`,
      ),
      "/css/main.css": css('@import "more.css"; h1{background:url(../back.svg)}'),
      "/css/more.css": css("h1{color:rgb(1,2,3)}"),
      "/late.svg": PICTURE,
      "/set.svg": PICTURE,
      "/back.svg": PICTURE,
    });
    await add(EXAMPLES, { urls: [`${site.origin}/`], headers: ["X-Branch: leeds"] });
    const page = await console.visit("/watches/w/fix");
    await page.getByRole("button", { name: "Correct by clicking" }).click();
    await page.locator("[data-ready]").waitFor();
    const looks = () =>
      page.evaluate(() => {
        const inner = document.querySelector("iframe").contentDocument;
        const colours = ["h1", "h2"].map((tag) => getComputedStyle(inner.querySelector(tag)).color);
        return [...colours, ...[...inner.images].map((image) => image.naturalWidth)];
      });

    await expect.poll(looks, { timeout: 15_000 }).toEqual(["rgb(1, 2, 3)", "rgb(0, 0, 9)", 9, 9]);
    await expect.poll(() => site.requests.map(({ path }) => path)).toContain("/back.svg");
    for (const { headers } of site.requests)
      expect(headers).toMatchObject({ "user-agent": expect.stringContaining("wrapwatch"), "x-branch": "leeds" });
    expect(elsewhere.site.requests.map(({ headers }) => headers["x-branch"])).toEqual([undefined]);
  });
});
