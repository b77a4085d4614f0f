import { describe, expect, it, onTestFinished } from "vitest";
import { openAws } from "../../shared/backends/aws/open.ts";
import { envSecrets } from "../../shared/backends/local/env-secrets.ts";
import type { Access } from "../../shared/model/access.ts";
import { referenceTo } from "../../shared/model/secrets.ts";
import { settingsFrom } from "../../shared/model/typed-settings.ts";
import { credentialsFor } from "../../shared/web/credentials.ts";
import { redactorFor } from "../../shared/web/fetch/redact.ts";
import { startStandIns } from "../support/stand-ins.ts";
import { cards } from "../support/teas.ts";
import { refusalOf } from "../support/world.ts";
import { liveWorld } from "./live-world.ts";

const SHOP = "https://shop.example";
const S = referenceTo("env", "S");
const filled = (access: Access, secret: string) => credentialsFor(access, SHOP, envSecrets({ S: secret }));

describe("access", () => {
  it.each<[Access, string]>([
    [{ headers: ["Authorization: Bearer hunter2"] }, "env:NAME"],
    [{ headers: ["X-Api-Key: hunter2"] }, "env:NAME"],
    [{ headers: [`Cookie: a=${S}; sid=hunter2`] }, "env:NAME"],
    [{ headers: ["Cookie: currency=GBP; u=hunter2hunter2"] }, "env:NAME"],
    [{ basicAuth: "ann:hunter2" }, "env:NAME"],
    [{ basicAuth: "hunter2:" }, "env:NAME"],
    [{ basicAuth: `${S}:hunter2` }, "env:NAME"],
    [{ proxy: "http://ann:hunter2/#@proxy.example" }, "env:NAME"],
    [{ proxy: "ann:hunter2@proxy.example:3128" }, "env:NAME"],
    [{ proxy: "socks5://hunter2.example" }, "http:// or https://"],
    [{ headers: ["Bearer hunter2"] }, "a name, a colon"],
    [{ headers: ["X-A: 1\r\nX-B: hunter2"] }, "line break"],
    [{ headers: [`X-A: ${referenceTo("ssm", "/other/hunter2")}`] }, "/wrapwatch/secrets/NAME"],
    [{ headers: ["Host: hunter2"] }, "wrapwatch itself"],
    [{ headers: ["X-A: 1", "x-a: hunter2"] }, "twice"],
  ])("%j is refused, and not quoted", async ({ headers, ...access }, words) => {
    const refusal = await refusalOf(() => settingsFrom({ ...access, header: headers }));
    expect(refusal).toContain(words);
    expect(refusal).not.toContain("hunter2");
  });

  it.each<[Access, string, object]>([
    [{ headers: [`Authorization: Bearer ${S}`] }, "t$&k\n", { headers: { authorization: "Bearer t$&k" } }],
    [{ headers: ["Cookie: currency=GBP; store=1042"] }, "", { headers: { cookie: "currency=GBP; store=1042" } }],
    [{ basicAuth: S }, "ann:pw", { headers: { authorization: `Basic ${btoa("ann:pw")}` } }],
    [{ basicAuth: `${S}:` }, "key", { headers: { authorization: `Basic ${btoa("key:")}` } }],
    [{ proxy: `http://ann:${S}@proxy.example:81` }, "p@/#", { proxy: "http://ann:p%40%2F%23@proxy.example:81/" }],
    [{ proxy: S }, "http://ann:pw@proxy.example", { proxy: "http://ann:pw@proxy.example/" }],
  ])("%j is filled in", async (access, secret, expected) => {
    settingsFrom({ ...access, header: access.headers });
    expect(await filled(access, secret)).toMatchObject(expected);
  });

  it.each(["", "a\nb"])("takes no secret of %j", async (secret) => {
    await expect(filled({ headers: [`X-Key: ${S}`] }, secret)).rejects.toThrow(`The secret ${S}`);
  });
});

it("makes a check unavailable, without a request, while a secret is not set", async () => {
  const t = await liveWorld({ "/": cards() });
  t.environment.S = "hunter2";
  await t.watchPath("/", { basicAuth: `ann:${S}` });
  const { length } = t.site.requests;

  delete t.environment.S;
  expect(await t.check()).toMatchObject({ status: "unavailable", reason: expect.stringContaining(`${S} is not set`) });
  expect(t.site.requests).toHaveLength(length);
  t.environment.S = "hunter3";
  expect(await t.check()).toMatchObject({ status: "ok" });
  expect(t.lastHeaders().authorization).toBe(`Basic ${btoa("ann:hunter3")}`);
});

it("reads a stack's secrets from SSM, and never from the environment", async () => {
  const standIns = await startStandIns();
  const { secrets, close } = openAws(standIns.settings, standIns.clientConfig);
  onTestFinished(async () => {
    close();
    await standIns.close();
  });
  standIns.parameters.set("/wrapwatch/secrets/shop", "hunter2");

  expect(await secrets.read("ssm", "/wrapwatch/secrets/shop")).toBe("hunter2");
  await expect(secrets.read("ssm", "/wrapwatch/secrets/none")).rejects.toThrow("secrets/none} is not set");
  await expect(secrets.read("env", "PATH")).rejects.toThrow("cannot be read on a stack");
});

describe("redaction", () => {
  it("masks a secret however it is escaped, and keeps the page's other bytes", async () => {
    const { bytes } = redactorFor(await filled({ basicAuth: `ann:${S}` }, 'p4ss/"&word'));
    const page = `caf\xe9 p4ss%2F%22%26word p4ss/&quot;&amp;word p4ss\\/\\"&word ${btoa('ann:p4ss/"&word')}`;

    expect(bytes(Buffer.from(page, "latin1"))).toEqual(Buffer.from(`caf\xe9${" REDACTED".repeat(4)}`, "latin1"));
  });

  it("masks a key in an address that stands within another", async () => {
    const { text } = redactorFor(await filled({ query: [`key=${S}`] }, "k3y+'/w0rd=="));
    const asked = "/list?key=k3y%2B%27%2Fw0rd%3D%3D";

    expect(text(`${asked} /login?next=${encodeURIComponent(asked)}`)).toBe(
      "/list?key=REDACTED /login?next=%2Flist%3Fkey%3DREDACTED",
    );
  });

  it.each<[Access, string]>([
    [{ headers: [`Cookie: ${S}`] }, "currency=EUR"],
    [{ headers: [`Accept-Language: ${S}`] }, "en-GB,en;q=0.9"],
    [{ headers: [`X-Country: ${S}`] }, "United Kingdom"],
    [{ basicAuth: `ann:${S}` }, "Darjeeling"],
    [{ basicAuth: `ann:${S}` }, "1250"],
  ])("leaves alone what %j holds when it is %s", async (access, value) => {
    expect(redactorFor(await filled(access, value)).text(`<a>${value}</a>`)).toBe(`<a>${value}</a>`);
  });

  it("tells a login's cookie from one that names a product", () => {
    const cookies = [
      { key: "PHPSESSID", value: "0a1b2c3d4e5f6a7b" },
      { key: "last_seen", value: "earl-grey-100g-tin-2024", httpOnly: true },
      { key: "session_currency", value: "EUR" },
    ];
    const text = cookies.map(({ value }) => value).join(" ");

    expect(redactorFor({ origin: SHOP, headers: {}, cookies }).text(text)).toBe(
      "REDACTED_PHPSESSID earl-grey-100g-tin-2024 EUR",
    );
  });
});
