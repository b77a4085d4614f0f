import { request } from "node:http";
import { describe, expect, it } from "vitest";
import { testWorld } from "../support/world.ts";
import { openConsole } from "./harness.ts";

/** Unlike `fetch`, it sends whatever Host it is given. */
const statusOf = (url: string, headers = {}, method = "GET") =>
  new Promise((resolve, reject) =>
    request(url, { headers, method }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(),
  );

describe("the console's guard", () => {
  it("answers 401 without the token, on every path of the API", async () => {
    const { origin, token } = await openConsole(testWorld().world);
    for (const path of ["watches", "watches/w/export", "changes", "channels", "watches/w/rows/0-0/why", "nothing"])
      expect(await statusOf(`${origin}/api/${path}`)).toBe(401);
    for (const path of ["secrets", "watches/w/check", "watches/w/rows/0-0/settle", "watches/w/rows/0-0/accept-terms"])
      expect(await statusOf(`${origin}/api/${path}`, {}, "POST")).toBe(401);
    expect(await statusOf(`${origin}/api/watches/w`, {}, "DELETE")).toBe(401);
    for (const wrong of ["", token.slice(1), `${token}x`]) {
      expect(await statusOf(`${origin}/api/watches?token=${wrong}`)).toBe(401);
      expect(await statusOf(`${origin}/api/watches`, { authorization: `Bearer ${wrong}` })).toBe(401);
    }
    expect(await statusOf(`${origin}/api/watches`, { cookie: `token=${token}` })).toBe(401);
  });

  it("takes the token as a bearer or in the address", async () => {
    const { origin, token } = await openConsole(testWorld().world);
    expect(await statusOf(`${origin}/api/watches?token=${token}`)).toBe(200);
    expect(await statusOf(`${origin}/api/watches`, { authorization: `bearer ${token}` })).toBe(200);
  });

  it("answers only to addresses, localhost and the names that it was given", async () => {
    const { origin, url, token } = await openConsole(testWorld().world, { hostNames: ["Nas.example"] });
    for (const address of [url, `${origin}/api/watches?token=${token}`, `${origin}/frame/x`])
      for (const host of ["other.example", "127.0.0.1.other.example", "localhost.other.example:80"])
        expect(await statusOf(address, { host })).toBe(403);
    for (const host of ["localhost:8080", "[::1]:1", "nas.example"]) expect(await statusOf(url, { host })).toBe(200);
  });

  it("refuses other origins, another port included, even with the token", async () => {
    const { origin, token } = await openConsole(testWorld().world);
    const address = `${origin}/api/watches?token=${token}`;
    for (const other of ["https://other.example", "http://127.0.0.1:1", "null"])
      expect(await statusOf(address, { origin: other })).toBe(403);
    for (const site of ["cross-site", "same-site"])
      expect(await statusOf(address, { "sec-fetch-site": site })).toBe(403);
    expect(await statusOf(address, { origin, "sec-fetch-site": "same-origin" })).toBe(200);
  });

  it("serves its page under a strict policy, with neither the token nor a cookie", async () => {
    const { url, token } = await openConsole(testWorld().world);
    const response = await fetch(url);
    const policy = response.headers.get("content-security-policy");
    expect(policy).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|\*|http/);
    expect(response.headers.get("referrer-policy")).toBe("no-referrer");
    expect(response.headers.has("set-cookie")).toBe(false);
    expect(await response.text()).not.toContain(token);
  });

  it("refuses a body over 1 MB", async () => {
    const { call } = await openConsole(testWorld().world);
    expect((await call("/channels", { name: "x".repeat(1 << 20) })).status).toBe(413);
  });
});
