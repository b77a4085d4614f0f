import { expect, it } from "vitest";
import { refusalOf } from "../support/world.ts";
import { imported, indexOf, stored, zipOf } from "./support.ts";

async function one(watch: object, application = {}, requests = {}, options = {}) {
  const result = await imported(indexOf([{ title: "w", ...watch }], application, requests), options);
  return { ...result, watch: result.watches[0] };
}

const APPLICATION = {
  ...{ fetch_backend: "html_requests", password: "h4sh", ignore_whitespace: true, schema_version: 30 },
  ...{ filter_failure_notification_threshold_attempts: 6, notification_format: "html", ui: { favicons_enabled: true } },
  notification_title: "ChangeDetection.io Notification - {{watch_url}}",
  notification_body: "{{watch_url}} had a change.\n---\n{{diff}}\n---\n",
};

it("names nothing of a watch and settings that nobody has edited", async () => {
  const { watch, lost } = await one({ title: null, page_title: "Teas | Shop" }, APPLICATION, { timeout: 45 });
  expect([watch, lost]).toEqual([{ name: "teas-shop", url: "https://shop.example/", select: "body", every: "3h" }, []]);
});

it("names whatever else has a value, known or not", async () => {
  const { lost } = await one(
    { conditions: [{ field: "x" }], time_schedule_limit: { monday: {}, enabled: true }, newfangled: "x", unset: [] },
    { ...APPLICATION, notification_title: "Look!", llm: { api_key: "k3y" } },
    { jitter_seconds: 5 },
  );
  expect(lost).toEqual([
    ...["w time_schedule_limit", "w conditions", "w newfangled"],
    ...[
      "* settings.application.notification_title",
      "* settings.application.llm",
      "* settings.requests.jitter_seconds",
    ],
  ]);
});

it("reads both layouts alike, prefers the new one, and opens no snapshot", async () => {
  const watch = { title: "Kettle", processor: "restock_diff", tags: ["t"] };
  const [limits, tag] = [{ in_stock_processing: "off", price_change_min: 20 }, { title: "Kitchen" }];
  const old = await imported(
    zipOf({
      "url-watches.json": indexOf([{ ...watch, restock_settings: limits }], { tags: { t: tag } }),
      "id-0/headers.txt": "# mine\nX-Store: 12\n",
    }),
  );
  const files = {
    "changedetection.json": { settings: indexOf([]).settings },
    "url-watches.json": indexOf([{ title: "stale" }]),
    "a/watch.json": stored(watch),
    "a/restock_diff.json": { restock_diff: limits },
    "a/headers.txt": "X-Store: 12",
    "a/1700000000.txt": "A snapshot",
    "../t.json": "{",
    "t/tag.json": tag,
  };
  expect(old.watches).toMatchObject([
    { tag: ["kitchen"], header: ["X-Store: 12"], when: ["price changed if price below 20"] },
  ]);
  expect((await imported(zipOf(files))).text).toBe(old.text);
  const repacked = Object.entries(files).map(([path, content]) => [`backup/${path}`, content]);
  expect((await imported(zipOf(Object.fromEntries(repacked)))).text).toBe(old.text);
  expect((await imported(zipOf({ ...files, "b/watch.json": '{"url": "htt' }))).lost).toEqual(["b watch.json!"]);
});

it("reads the oldest keys", async () => {
  const oldest = { url: "https://a.example/", tag: "tea, Green tea", css_filter: "#a", minutes_between_check: 90 };
  const { watches } = await imported({ watching: { a: oldest } });
  expect(watches).toMatchObject([{ tag: ["tea", "green-tea"], select: "#a", every: "90m" }]);
});

it.each([
  [{ days: 1, hours: "2" }, false, "26h"],
  [{ days: 1 }, true, "3h"],
  [{}, false, "3h"],
  [{ seconds: 1 }, false, "3s"],
  [{ weeks: 100 }, false, "366d"],
])("checks %j, with the default %s, every %s", async (time_between_check, time_between_check_use_default, every) => {
  expect((await one({ time_between_check, time_between_check_use_default })).watch.every).toBe(every);
});

it("adds the filters of its tags and of the application to a watch's own", async () => {
  const tags = {
    t: { title: "a", ignore_text: ["/^\\d+ views/"], include_filters: ["xpath://h1"] },
    u: { title: "b", url_match_pattern: "*shop.example/*", subtractive_selectors: ["nav"] },
  };
  const { watch, lost } = await one(
    {
      tags: ["t"],
      include_filters: ["#a"],
      trigger_text: ["On sale"],
      text_should_not_be_present: ["/gone/i"],
      filter_text_removed: false,
    },
    { tags, global_ignore_text: ["Advert"], global_subtractive_selectors: ["footer"] },
  );
  expect(watch).toMatchObject({
    ...{ select: "#a, h1", exclude: "nav, footer", tag: ["a", "b"], when: ["new", "changed"] },
    ...{ "ignore-text": ["/^\\d+ views/i", "Advert"], "trigger-text": ["On sale"], "block-text": ["/gone/i"] },
  });
  expect(lost).toEqual([]);
});

it("errs towards telling more where a filter is lost", async () => {
  const { watch, lost } = await one({
    include_filters: ["#a", "json:$.price"],
    trigger_text: ["On sale", "/a.*b/s"],
    text_should_not_be_present: ["Sold out"],
  });
  expect(watch).toEqual({ name: "w", url: "https://shop.example/", select: "body", every: "3h" });
  expect(lost).toEqual(["w include_filters", "w trigger_text", "w text_should_not_be_present"]);
});

it.each([
  [{}, ["back in stock", "price changed"]],
  [{ in_stock_processing: "all_changes", follow_price_changes: false }, ["back in stock", "sold out"]],
  [
    { in_stock_processing: "off", price_change_max: 1.234, price_change_threshold_percent: 5 },
    ["price down 5% if price above 1.2340", "price up 5% if price above 1.2340"],
  ],
])("turns the restock settings %j into rules", async (restock_settings, when) => {
  const { watch, lost } = await one({ processor: "restock_diff", restock_settings });
  expect([watch.when, watch.select, lost]).toEqual([when, undefined, []]);
});

it("lets a tag overrule the restock settings", async () => {
  const tag = { title: "t", overrides_watch: true, processor_config_restock_diff: { follow_price_changes: false } };
  const watch = { processor: "restock_diff", tags: ["t"], restock_settings: { price_change_min: 5 } };
  expect((await one(watch, { tags: { t: tag } })).watch.when).toEqual(["back in stock"]);
});

it("carries browser steps that name what a page shows, all or none", async () => {
  const steps = (...all: string[][]) => ({
    fetch_backend: "html_webdriver",
    browser_steps: all.map(([operation, selector, optional_value]) => ({ operation, selector, optional_value })),
  });
  const login = [
    ["Goto site"],
    ["Click element containing text", "", 'Say "yes"'],
    ["Enter text in field", "#postcode", "N1 9GU"],
    ["Enter text in field", "input[name='f2']", "hunter22"],
    ["Press Enter"],
    ["Choose one"],
  ];
  expect((await one(steps(...login))).watch).toMatchObject({
    render: true,
    step: ['click "Say \\"yes\\""', 'fill "postcode" with "N1 9GU"', 'fill "f2" with "<hunter22>"'],
  });
  const { watch, lost, shown, secrets } = await one(steps(["Execute JS", "", "s3cr3t()"], ...login.slice(1)));
  expect([watch.step, lost, secrets]).toEqual([undefined, ["w browser_steps"], {}]);
  expect(shown).not.toMatch(/hunter22|s3cr3t/);
});

it("goes through the proxy that it went through, or not at all", async () => {
  const requests = { extra_proxies: [{ proxy_name: "a", proxy_url: "http://me:pr0xy@proxy.example:81" }] };
  expect((await one({}, {}, requests)).watch.proxy).toBe("http://me:<pr0xy>@proxy.example:81");
  expect((await one({ proxy: "no-proxy" }, {}, requests)).watch.proxy).toBeUndefined();
  expect((await one({ proxy: "filed" }, {}, requests)).lost).toEqual(["w proxy!"]);
});

it("leaves out a watch whose address is a template, or that compares pictures", async () => {
  expect((await one({ url: "https://a.example/{% now 'UTC' %}" })).lost).toEqual(["w url!"]);
  expect((await one({ processor: "image_ssim_diff" })).lost).toEqual(["w processor!"]);
});

it("tells a watch's own channels, else its tag's, else the application's, unless it is muted", async () => {
  const to = (topic: string) => ({ notification_urls: [`ntfy://${topic}`] });
  const watches = [{ ...to("own1"), tags: ["t"] }, { tags: ["t"] }, {}, { notification_muted: true }, {}];
  const result = await imported(indexOf(watches, { ...to("all1"), tags: { t: { title: "t", ...to("tag1") } } }));
  expect(result.channels).toEqual(["ntfy:<all1>", "ntfy:<tag1>", "ntfy:<own1>"]);
  expect(result.watches.map(({ notify }) => notify?.[0].slice(16))).toEqual([
    "ntfy-3",
    "ntfy-2",
    "ntfy",
    undefined,
    "ntfy",
  ]);
});

it.each([
  ["slack://bot@T1/B2/c3", ["slack:<https://hooks.slack.com/services/T1/B2/c3>"]],
  ["discord://12/t0k?thread=5&avatar=no", ["discord:<https://discord.com/api/webhooks/12/t0k>?thread_id=5"]],
  ["https://discord.com/api/webhooks/12/t0k", ["discord:<https://discord.com/api/webhooks/12/t0k>"]],
  ["tgram://12:a-b/-100:7/news", ["telegram:-100 token=<12:a-b> thread=7", "telegram:@news token=<12:a-b>"]],
  ["ntfy://ntfy.sh/t0pic", ["ntfy:<t0pic>"]],
  ["ntfys://tk_1@push.example/t0pic?priority=high", ["ntfy:https://push.example/<t0pic> token=<tk_1> priority=4"]],
  ["ntfys://me:p%40ss@push.example:81/t0pic", ["ntfy:https://me:<p@ss>@push.example:81/<t0pic>"]],
  [
    "mailto://ann:p4ss@gmail.com",
    ["email:ann@gmail.com smtp=smtp://ann%40gmail.com:<p4ss>@smtp.gmail.com:587 from=ann@gmail.com"],
  ],
  [
    "mailtos://example.org?user=ann&pass=p+4ss&smtp=mx.example.org&mode=ssl&to=a@b.example,c@b.example",
    ["email:a@b.example,c@b.example smtp=smtps://ann:<p+4ss>@mx.example.org:465 from=ann@example.org"],
  ],
])("makes channels of %s", async (address, expected) => {
  const { channels, lost } = await one({ notification_urls: [address] });
  expect([channels, lost]).toEqual([expected, []]);
});

it.each(["pover://s3cr3t@app", "tgram://12:s3cr3t", "slack://xoxb-s3cr3t/#a", "sns://s3cr3t/b/eu-west-1/#t"])(
  "names %s by its scheme alone, or passes it to an Apprise server",
  async (address) => {
    const watch = { notification_urls: [address] };
    const { lost, shown } = await one(watch);
    expect(lost).toEqual([`w notification_urls ${address.replace(/(?<=\/\/).*/, "")}`, "w notification_urls"]);
    expect(shown).not.toContain("s3cr3t");
    const passed = await one(watch, {}, {}, { apprise: "https://apprise.example/notify" });
    expect([passed.channels, passed.lost]).toEqual([[`apprise:https://apprise.example/notify urls=<${address}>`], []]);
  },
);

it("says that a hook gets another shape", async () => {
  const { channels, lost } = await one({ notification_urls: ["jsons://me:pw@hooks.example/k3y?+X-Key=s3cr3t"] });
  expect(channels).toEqual(["webhook:<https://me:pw@hooks.example/k3y>"]);
  expect(lost).toEqual(["w notification_urls jsons:// options", "w notification_urls jsons:// body"]);
});

const INDEX = { "url-watches.json": indexOf([{}]) };

it.each([
  ["is cut short", zipOf(INDEX).subarray(0, 200), /cut short or damaged/],
  ["holds more than it says", zipOf(INDEX, (fields) => fields.writeUInt32LE(10, 18)), /cut short or damaged/],
  ["has a wrong checksum", zipOf(INDEX, (fields) => fields.writeUInt32LE(1, 10)), /cut short or damaged/],
  ["unpacks to too much", zipOf(INDEX, (fields) => fields.writeUInt32LE(2e9, 18)), /over 100 MB/],
  ["has a password", zipOf(INDEX, (fields) => fields.writeUInt16LE(1, 2)), /has a password/],
  ["is of something else", zipOf({ "a.txt": "a" }), /no backup/],
  ["has broken JSON", zipOf({ "url-watches.json": '{"watching": s3cr3t' }), /^(?!.*s3cr3t).*not JSON/],
  ["has no watches", zipOf({ "changedetection.json": { settings: {} } }), /no watches/],
])("refuses a zip that %s", async (_, zip, message) => {
  expect(await refusalOf(imported(zip))).toMatch(message);
});

it("matches a tag's pattern of many wildcards without hanging", async () => {
  const tags = {
    t: { title: "miss", url_match_pattern: `${"*a".repeat(30)}*b` },
    u: { title: "hit", url_match_pattern: "http?://*.example/*aa*a" },
  };
  expect((await one({ url: `https://shop.example/${"a".repeat(80)}` }, { tags })).watch.tag).toEqual(["hit"]);
});

it("says that a paused watch of stock reads offers, so that it can be created without its page", async () => {
  const { watches } = await imported(
    zipOf({ "url-watches.json": indexOf([{ processor: "restock_diff", paused: true }]) }),
  );

  expect(watches).toMatchObject([{ kind: "offers", paused: true }]);
});
