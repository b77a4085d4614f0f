import { expect, it } from "vitest";
import { encode } from "../../shared/html/encode.ts";
import { wallOn } from "../../shared/html/regions/walls.ts";
import { cards, EXAMPLES, page, product, WALL } from "../support/teas.ts";
import { refusalOf, testWorld, withWatch } from "../support/world.ts";

const FORM = '<form><input name="user"><input type="password" name="word"><button>Go</button></form>';
const WALLS = [
  ["is a bot check", WALL],
  ["is a bot check", "<p>Zorp blik.</p><script>window._cf_chl_opt = {}</script>"],
  ["is a waiting room", page("<h1>You are in the queue</h1><p>Please keep this window open.</p>")],
  ["is a login page", page(`<h1>Welcome back</h1>${FORM}`)],
  ["is a login page", page(`<h1>Sign in</h1>${FORM}<p>Join for £40, and get £20 off.</p>`)],
  ["scripts have yet to fill", page('<div id="root"></div><script src="/app.js"></script>')],
];

it.each(WALLS)("says of a wall that it %s, in add and in a check (%#)", async (words, html) => {
  const fresh = testWorld();
  fresh.pages["/"] = html;
  expect(await refusalOf(fresh.add([]))).toContain(words);
  expect(await refusalOf(fresh.add(EXAMPLES))).toContain(words);

  const t = await withWatch();
  expect(await t.check(html)).toMatchObject({ status: "unavailable", reason: expect.stringContaining(words) });
  expect(await t.changes()).toEqual([]);
});

it.each([
  ["a list that loads a protection service's script", `${cards()}<script>KPSDK.configure()</script>`],
  ["a product with a login form in its footer", product("Assam", "£4.20").replace("</footer>", `${FORM}</footer>`)],
])("takes for no wall %s", (_, html) => expect(wallOn(encode(html))).toBeNull());
