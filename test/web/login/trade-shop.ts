import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { text as textOf } from "node:stream/consumers";
import { startServer } from "../../support/server.ts";

export const [EMAIL, PASSWORD] = ["ann@example.org", "c0rrect horse&battery"];

export interface ShopOptions {
  /** Where the form's token is: in its hidden field, or in a cookie that a script would copy there. */
  token?: "field" | "cookie";
  hasTwoSteps?: boolean;
  /** The form is sent by a script, to this address. */
  api?: string;
  action?: string;
  hasCaptcha?: boolean;
  hasSecondFactor?: boolean;
  /** What a guest gets for the list. */
  guestsGet?: "prices" | "login" | 403 | 404;
  /** The header is the same for all, as where a script fills it in. */
  hasPlainFrame?: boolean;
  /** How a wrong password is answered, if not with the form and a complaint. */
  refusal?: 422 | 500 | "home" | "locked";
  /** A new sign-in ends the account's other sessions. */
  hasOneSession?: boolean;
  /** The list comes from a cache that a guest has filled. */
  isCached?: boolean;
  robots?: string;
}

interface Visitor {
  token: string;
  email?: string | null;
  isIn?: boolean;
  isLocked?: boolean;
}

const TEAS = ["Sencha", "Assam", "Darjeeling", "Oolong", "Rooibos"];

/** A shop whose members pay £4.50, £5.50 and so on, and whose guests pay £10 more. Its options may be changed. */
export async function startTradeShop(options: ShopOptions = {}) {
  const visitors = new Map<string, Visitor>();
  const state = { options, password: PASSWORD, firstPrice: 4, passwords: [] as string[] };

  function frame({ isIn }: Visitor, main: string): string {
    const link = isIn ? '<a href="/logout">Log out</a>' : '<a href="/login">Log in</a>';
    return `<!doctype html><html lang="en"><body><header><a href="/">Leaf and Co</a> ${options.hasPlainFrame ? "" : link}</header>
      <main>${main}</main><footer><form method="post" action="/news"><input name="email" placeholder="Email"><button>Go</button></form></footer></body></html>`;
  }

  function form(visitor: Visitor, complaint = ""): string {
    const email = '<label for="e">E-mail address *</label><input id="e" name="user[email]" type="email">';
    const password = '<label>Password <input name="user[password]" type="password"></label>';
    const fields = options.hasTwoSteps ? (visitor.email ? password : email) : email + password;
    const script = `<script>document.querySelector("main form").onsubmit = async (event) => {
      event.preventDefault();
      const answer = await fetch("${options.api}", { method: "POST", body: new URLSearchParams(new FormData(event.target)) });
      if (answer.redirected) location = "/account"; else event.target.insertAdjacentHTML("afterbegin", '<p role="alert">No such login.</p>');
    }</script>`;
    return frame(
      visitor,
      `<h1>Your account</h1>${complaint && `<p class="form-error">${complaint}</p>`}
      <form ${options.api ? "" : `method="post" action="${options.action ?? "/session"}"`}>
        <input type="hidden" name="csrf" value="${options.token === "cookie" ? "" : visitor.token}">${fields}
        <input name="website" style="display:none"><label><input type="checkbox" name="stay"> Remember me</label>
        ${options.hasCaptcha ? '<div class="g-recaptcha" data-sitekey="k"></div>' : ""}<a href="#help">Help</a><button name="go" value="1">Continue</button>
      </form>${options.api ? script : ""}
      <form method="post" action="/register"><label>Email <input name="email"></label>
        <label>Password <input name="password" type="password"></label><button>Register</button></form>`,
    );
  }

  const pricesFor = ({ isIn }: Visitor) =>
    TEAS.map((name, index) => ({ name, price: `£${(index ? 4 + index : state.firstPrice) + (isIn ? 0 : 10)}.50` }));

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    let id = /sid=(\w+)/.exec(request.headers.cookie ?? "")?.[1] ?? "";
    const open = (visitor: Visitor): Visitor => {
      id = randomBytes(16).toString("hex");
      visitors.set(id, visitor);
      response.setHeader("set-cookie", [`sid=${id}; Path=/; HttpOnly`, `csrf=${visitor.token}; Path=/`]);
      return visitor;
    };
    const visitor = visitors.get(id) ?? open({ token: randomBytes(16).toString("hex") });
    const send = (body: string, status = 200) =>
      response.writeHead(status, { "content-type": "text/html; charset=utf-8" }).end(body);
    const go = (location: string) => response.writeHead(303, { location }).end();
    const path = request.url?.split("?")[0] ?? "";
    if (path === "/robots.txt") return response.end(options.robots ?? "");
    if (path === "/") return send(frame(visitor, "<h1>Welcome</h1>"));
    if (path === "/sitemap.xml")
      return response.end(`<urlset>${TEAS.map((name) => `<url><loc>/products/${name}</loc></url>`).join("")}</urlset>`);
    const tea = pricesFor(visitor).find(({ name }) => path === `/products/${name}`);
    if (tea)
      return send(
        frame(visitor, `<h1>${tea.name}</h1><p class="price">${tea.price}</p><button>Add to basket</button>`),
      );
    if (path === "/locked") return visitor.isLocked ? send(frame(visitor, "<h1>Too many tries</h1>")) : go("/login");
    if (path === "/login") return visitor.isIn ? go("/account") : send(form(visitor));
    if (path === "/account") return visitor.isIn ? send(frame(visitor, "<h1>Your orders</h1>")) : go("/login");
    if (path === "/code")
      return send(
        frame({ ...visitor, isIn: true }, '<form method="post"><input name="c" autocomplete="one-time-code"></form>'),
      );
    if (path.startsWith("/teas")) {
      const { guestsGet = "prices" } = options;
      if (!visitor.isIn && guestsGet !== "prices") return guestsGet === "login" ? go("/login") : send("", guestsGet);
      const viewer = options.isCached ? { token: "" } : visitor;
      if (path === "/teas.json")
        return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(pricesFor(viewer)));
      const rows = pricesFor(viewer).map(
        ({ name, price }) => `<li><h3><a href="/products/${name}">${name}</a></h3><b class="price">${price}</b></li>`,
      );
      // Some shops do repeat what they should not.
      const echo = viewer.isIn ? `<script>var user = ${JSON.stringify({ password: state.password })}</script>` : "";
      return send(frame(viewer, `<h1>Teas</h1><ul>${rows.join("")}</ul>${echo}`));
    }
    if (path !== "/session" || request.method !== "POST") return send("", 404);
    const sent = new URLSearchParams(await textOf(request));
    const isOwn = request.headers.origin === `http://${request.headers.host}` && !!request.headers.referer;
    if (sent.get("csrf") !== visitor.token || !isOwn || sent.get("website") || sent.has("stay"))
      return send("Forged", 403);
    visitor.email = sent.get("user[email]") ?? visitor.email;
    const password = sent.get("user[password]");
    if (password === null) return go("/login");
    state.passwords.push(password);
    if (visitor.email !== EMAIL || password !== state.password) {
      visitor.isLocked = options.refusal === "locked";
      if (options.refusal === "home" || visitor.isLocked) return go(visitor.isLocked ? "/locked" : "/");
      return send(form(visitor, `The password ${password} is wrong.`), Number(options.refusal ?? 200));
    }
    if (options.hasSecondFactor) return go("/code");
    if (options.hasOneSession) visitors.clear();
    visitors.delete(id);
    open({ ...visitor, isIn: true });
    return go("/account?welcome=1");
  }

  const server = await startServer((request, response) => void answer(request, response));
  return Object.assign(state, server, {
    /** The cookies stay, and are a guest's from now on. */
    endSessions() {
      for (const visitor of visitors.values()) Object.assign(visitor, { isIn: false, email: undefined });
    },
    memberIds: () => [...visitors].flatMap(([id, { isIn }]) => (isIn ? id : [])),
    /** A session as a person would get it in a browser. */
    signInByHand(): string {
      const id = randomBytes(16).toString("hex");
      visitors.set(id, { token: id, isIn: true });
      return id;
    },
  });
}
