import { expect, it } from "vitest";
import { envSecrets } from "../../shared/backends/local/env-secrets.ts";
import { referenceTo } from "../../shared/model/secrets.ts";
import { settingsFrom } from "../../shared/model/typed-settings.ts";
import { withSecrets } from "../../shared/web/layers.ts";
import { withoutQuery, withQuery } from "../../shared/web/query.ts";
import { refusalOf } from "../support/world.ts";

const QUERY = [`key=${referenceTo("env", "KEY")}`];
const GIVEN = "https://shop.example/list?q=a+b";

it.each([
  [GIVEN, `${GIVEN}&key=k%263`],
  ["https://shop.example/list?page=2", "https://shop.example/list?page=2&key=k%263"],
  ["https://shop.example/list/2?key=REDACTED", "https://shop.example/list/2?key=k%263"],
  ["https://shop.example/item", "https://shop.example/item"],
  ["https://other.example/list?key=", "https://other.example/list?key="],
])("asks for %s as %s", async (url, sent) => {
  expect(await withQuery(url, QUERY, GIVEN, envSecrets({ KEY: "k&3" }))).toBe(sent);
});

it("takes the parameters out of an address that is stored", () => {
  expect(withoutQuery(`${GIVEN}&key=k`, QUERY)).toBe(GIVEN);
  expect(withoutQuery(`${GIVEN}&key=k`, QUERY, true)).toBe(`${GIVEN}&key=`);
});

it("refuses a key that is spelled out, and does not repeat it", async () => {
  expect(await refusalOf(() => settingsFrom({ query: ["api_key=s3cr3t"] }))).toMatch(/^(?!.*s3cr3t).*stored and shown/);
});

it("takes them out of the address of a page that came with an error", async () => {
  const failing = async ({ url }) => ({ ok: false, page: { url } }) as never;
  const fetch = withSecrets({ query: QUERY }, GIVEN, envSecrets({ KEY: "1250" }))(failing);
  expect(await fetch({ url: GIVEN } as never, {} as never)).toMatchObject({ page: { url: GIVEN } });
});
