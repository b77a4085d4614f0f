import { expect, it } from "vitest";
import { refusalOf } from "../support/world.ts";
import { imported } from "./support.ts";

const NO_CONFIG = { config: Buffer.from("") };
const job = async (keys: string) => {
  const result = await imported(
    `name: w\n${/^(url|navigate):/m.test(keys) ? "" : "url: https://shop.example/\n"}${keys}`,
    NO_CONFIG,
  );
  return { ...result, watch: result.watches[0] };
};
const filtered = (filters: string) => job(`filter: [${filters}]`);

it("gives each job a valid name of its own, its tags and an interval", async () => {
  const { watches, lost } = await imported(
    `name: "Ann's Teas / Größe"\nurl: https://shop.example/a\nfilter: html2text\ntags: [Green tea, "007"]
---\nname: ann’s teas größe\nurl: https://shop.example/b\nfilter: html2text,strip\nenabled: no
---\n---\nurl: https://www.shop.example/caf%C3%A9/?p=1\nfilter: [html2text]
---\ncommand: curl -u me:hunter2 https://shop.example/`,
    { ...NO_CONFIG, every: "30m" },
  );
  expect(watches).toEqual([
    { name: "anns-teas-größe", url: "https://shop.example/a", select: "body", every: "30m", tag: ["green-tea", "007"] },
    { name: "anns-teas-größe-2", url: "https://shop.example/b", select: "body", every: "30m", paused: true },
    { name: "shop.example-café", url: "https://www.shop.example/caf%C3%A9/?p=1", select: "body", every: "30m" },
  ]);
  expect(lost).toEqual(["job-4 command!"]);
});

it("reads the oldest list, with a job a line", async () => {
  const { watches, lost } = await imported(
    "# mine\r\nhttps://a.example/\r\n\r\nhttps://b.example/ q=tea\r\n|ls -l\r\n",
  );
  expect(watches).toMatchObject([{ url: "https://a.example/" }, { method: "POST", body: "q=tea" }]);
  expect(lost).toEqual(expect.arrayContaining(["job-3 command!", "* urlwatch.yaml"]));
});

it.each([
  ["{css: '#fees'}", { select: "#fees" }],
  ["{css: {selector: main, exclude: .ad}}", { select: "main", exclude: ".ad" }],
  ["{css: '#t > tr, tbody > tr'}", { select: ":is(#t, #t > tbody) > tr, tbody > tr" }],
  ["{element-by-id: fees}", { select: "#fees" }],
  ["{element-by-class: a b}", { select: '[class="a b"]' }],
  ["{element-by-tag: {tag: h2}}", { select: "h2" }],
  ["{xpath: {path: //main, exclude: //aside}}", { select: "main", exclude: "aside" }],
  ["{css: 'a, b'}, {css: i}", { select: ":is(a, b) :is(i), :is(a, b):is(i)" }],
])("carries the filter %s", async (filter, expected) => {
  const { watch, lost } = await filtered(`${filter}, html2text, strip`);
  expect(watch).toMatchObject(expected);
  expect(lost).toEqual([]);
});

it("carries grep and grepi, of which a line must pass all", async () => {
  const { watch } = await job("filter: element-by-id:fees,html2text,grep:(?i)fee,grep:\\d+,grepi:Updated (?P<n>.*)\\Z");
  expect(watch).toMatchObject({
    "only-text": ["/^(?=.*(?:fee))(?=.*(?:\\d+))/i"],
    "ignore-text": ["/Updated (?<n>.*)$/"],
  });
});

it.each([
  ["{xpath: '//a/@href'}, html2text", "filter.xpath", /whole page is watched instead/],
  ["{css: 'p >'}, html2text", "filter.css", /whole page is watched instead/],
  ["{css: {selector: item, method: xml}}, html2text", "filter.css", /XML/],
  ["{grep: price}, html2text", "filter.grep", /searches markup/],
  ["html2text, {grep: '(?x) a b'}", "filter.grep", /flags/],
  ["html2text, {shellpipe: 'send --token s3cr3t'}", "filter.shellpipe", /more may be reported/],
])("says what it watches in place of %s", async (filter, key, why) => {
  const { watch, leftOut, shown } = await filtered(filter);
  expect(watch).toEqual({ name: "w", url: "https://shop.example/", select: "body", every: "6h" });
  expect(leftOut).toEqual([{ watch: "w", key, why: expect.stringMatching(why), isWhole: false }]);
  expect(shown).not.toContain("s3cr3t");
});

it("names every key that it does not carry, unless that is off", async () => {
  const { lost } = await job(
    "filter: [{css: {selector: p, maxitems: 1}}, beautify, {grep: a}]\nmax_tries: 5\nssl_no_verify: false\nnewfangled: 1\ntags: {a: b}\ndiff_filter: [sort]",
  );
  const keys = ["filter.css.maxitems", "filter.grep", "filter", "diff_filter.sort", "max_tries", "newfangled", "tags"];
  expect(lost).toEqual(keys.map((key) => `w ${key}`));
});

it("tells only of added lines where the diff was filtered so", async () => {
  expect((await job("diff_filter: [{grep: '^[@+]'}]")).watch.when).toEqual(["new", "changed"]);
  expect((await job("diff_filter: [{grepi: '^\\+'}]")).watch.when).toEqual(["changed", "removed"]);
});

it("takes the secrets out of an address, headers, cookies, a form and a proxy", async () => {
  const { watch } = await job(`url: https://ann:p%40ss1@shop.example/a?q=tea+pot&api_key=k%2B1234&code=GB
headers: {Authorization: Bearer t0k3n, Accept-Language: de, X-Store: 0042, X-Odd: long-enough-to-hide, Accept-Encoding: br}
cookies: {currency: GBP, sid: s1d2}
data: {user: ann, password: "a b&c", size: [1, 2]}
https_proxy: http://me:pr0xy@proxy.example:3128
http_proxy: http://other.example`);
  expect(watch).toMatchObject({
    url: "https://shop.example/a?q=tea+pot&code=GB",
    query: ["api_key=<k+1234>"],
    "basic-auth": "ann:<p@ss1>",
    header: [
      "Cookie: currency=GBP; sid=<s1d2>",
      "Accept-Language: de",
      "X-Store: 0042",
      "X-Odd: <long-enough-to-hide>",
    ],
    body: "user=ann&password=<a b&c>&size=1&size=2",
    proxy: "http://me:<pr0xy>@proxy.example:3128",
  });
});

it("hides secrets in JSON, and leaves its numbers as they are", async () => {
  const { watch } = await job(`data: '{"id": 12345678901234567890, "auth": {"accessToken": "t\\"0k3n"}}'`);
  expect(watch.body).toBe('{"id": 12345678901234567890, "auth": {"accessToken": "<t"0k3n>"}}');
});

it("hides a key that stands as the user, or within another value", async () => {
  const user = "0123456789abcdef0123";
  const { watch } = await job(`url: https://${user}:x-none@a.example/?to=%2F%3Fsig%3Ds1g\ndata: 'json={"pwd":"p4ss"}'`);
  expect(watch).toMatchObject({
    "basic-auth": `<${user}>:<x-none>`,
    query: ["to=</?sig=s1g>"],
    body: 'json=<{"pwd":"p4ss"}>',
  });
  expect((await job("https_proxy: k3y@proxy.example:81")).watch.proxy).toBe("http://<k3y>:@proxy.example:81");
});

it("makes no name of a secret", async () => {
  const url = "https://ann:hunter2@shop.example/feed/a1b2c3d4e5f6a7b8c9d0e1f2?token=t0k3n";
  const { watches, lost } = await imported(`name: ${url}\nurl: ${url}\n---\nname: Key t0k3n\nurl: ${url}`);
  expect(watches.map(({ name }) => name)).toEqual(["shop.example-feed", "key"]);
  expect(lost).toContain("key url");
});

it("never turns a file's own text into a reference", async () => {
  const reference = "$" + "{env:HOME}";
  const { text, secrets } = await job(`headers: {X-A: "${reference}"}`);
  expect([text.includes(reference), Object.values(secrets)]).toEqual([false, [reference]]);
  expect((await job(`data: "a=${reference}"`)).lost).toEqual(["w data!"]);
});

it.each([
  ["url: file:///home/me/s3cr3t", "url"],
  ["method: DELETE", "method"],
  ["https_proxy: socks5://me:s3cr3t@127.0.0.1:9050", "https_proxy"],
  ["filter: [pdf2text: {password: s3cr3t}]", "filter.pdf2text"],
  ["data: <a><password>s3cr3t</password></a>", "data"],
  [`data: '{"password": ["s3cr3t"]}'`, "data"],
])("leaves out a job with %s, and keeps none of its secrets", async (keys, key) => {
  const { watches, lost, shown, secrets } = await job(`${keys}\ncookies: {session: s3cr3t}`);
  expect([watches, lost, secrets]).toEqual([[], [`w ${key}!`], {}]);
  expect(shown).not.toContain("s3cr3t");
});

const CONFIG = `
display: {new: true, error: true, unchanged: false}
job_defaults:
  all: {filter: [html2text], timeout: 5}
  url: {headers: {Accept-Language: de}}
report:
  stdout: {enabled: true}
  text: {line_length: 75}
  email:
    {enabled: true, from: Ann <ann@example.org>, to: "a@example.org, b@example.org", subject: "{count} changes: {jobs}",
     method: smtp, smtp: {host: mail.example.org, port: 587, user: ann, starttls: true, auth: true, insecure_password: m41l}}
  telegram: {enabled: true, bot_token: "12:abc", chat_id: [-1001234567890123456, 7], silent: true}
  slack: {enabled: true, webhook_url: "https://hooks.example/s1"}
  discord: {enabled: false, webhook_url: "https://hooks.example/d1"}
  pushover: {enabled: true, app: 4pp, user: us3r, sound: spacealarm}`;

it("takes defaults and reporters from the settings", async () => {
  const jobs = "name: a\nurl: https://a.example/\n---\nname: b\nnavigate: https://b.example/\ntimeout: 0";
  const { watches, channels, lost, shown } = await imported(jobs, { config: Buffer.from(CONFIG) });
  expect(channels).toEqual([
    "email:a@example.org,b@example.org smtp=smtp://ann:<m41l>@mail.example.org:587 from=ann@example.org",
    "telegram:-1001234567890123456 token=<12:abc>",
    "telegram:7 token=<12:abc>",
    "slack:<https://hooks.example/s1>",
  ]);
  const notify = ["urlwatch-email", "urlwatch-telegram", "urlwatch-telegram-2", "urlwatch-slack"];
  expect(watches).toMatchObject([
    { header: ["Accept-Language: de"], notify },
    { render: true, "max-loads": 0, notify },
  ]);
  expect(lost).toEqual(["a timeout", "* report.telegram.silent", "* report.pushover"]);
  expect(shown).not.toMatch(/4pp|us3r|d1/);
  const passed = await imported(jobs, { config: Buffer.from(CONFIG), apprise: "https://apprise.example/notify" });
  expect(passed.channels.at(-1)).toBe("apprise:https://apprise.example/notify urls=<pover://us3r@4pp/>");
});

it.each([
  ['url: https://a.example/\nheaders: {Token: "s3cr3t\n', /line \d: this is not YAML/],
  ["url: *s3cr3t", /alias/],
  [CONFIG, /these are urlwatch's settings/],
  ["format: 1\nwatches: []", /watch file already/],
  ["", /no jobs/],
])("refuses what is no list of jobs, and quotes none of it", async (text, message) => {
  const refusal = await refusalOf(imported(text));
  expect(refusal).toMatch(message);
  expect(refusal).not.toContain("s3cr3t");
});
