import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cookiesIn } from "../../shared/app/secrets.ts";
import { ssmSecrets } from "../../shared/backends/aws/ssm-secrets.ts";
import { localSecrets } from "../../shared/backends/local/kept-secrets.ts";
import { filledIn } from "../../shared/model/secrets.ts";
import { temporaryFolder, testWorld } from "../support/world.ts";
import { onEachStore, openConsole } from "./harness.ts";

async function open(secrets = localSecrets({}, temporaryFolder())) {
  const { call } = await openConsole({ ...testWorld().world, secrets });
  const send = (value: string) => call("/secrets", { purpose: "shop.example Password", value });
  return { call, send, keep: async (value: string): Promise<string> => (await send(value)).body.reference };
}

describe("a secret that is typed", () => {
  onEachStore("is kept once, and never overwritten", async (backend) => {
    const secrets = backend?.secrets ?? localSecrets({}, temporaryFolder());
    const { keep } = await open(secrets);
    const [first, second] = [await keep("hunter2"), await keep("hunter3")];
    expect(await keep("hunter2")).toBe(first);
    expect(await filledIn(`${first} ${second}`, secrets, String)).toBe("hunter2 hunter3");
  });

  it("reaches a later command, from files that only the owner can read and that do not spell it out", async () => {
    const home = temporaryFolder();
    const reference = await (await open(localSecrets({}, home))).keep("hunter2");
    expect(await filledIn(reference, localSecrets({}, home), String)).toBe("hunter2");
    expect(await filledIn(reference, localSecrets({ KEPT_SHOP_EXAMPLE_PASSWORD: "own" }, home), String)).toBe("own");
    for (const name of readdirSync(home, { recursive: true })) {
      const found = statSync(join(home, name));
      expect(found.mode & 0o077).toBe(0);
      if (found.isFile()) expect(readFileSync(join(home, name), "latin1")).not.toContain("hunter2");
    }
    rmSync(join(home, "secrets.key"));
    await expect(filledIn(reference, localSecrets({}, home), String)).rejects.toThrow("Give it again");
  });

  it("cannot be read back, be empty or break a line", async () => {
    const { call, keep, send } = await open();
    await keep("hunter2");
    expect((await call("/secrets")).body).toEqual({ source: "env" });
    expect((await call("/secrets/KEPT_SHOP_EXAMPLE_PASSWORD")).status).toBe(404);
    for (const value of [" ", "a\nb"]) expect((await send(value)).status).toBe(400);
  });

  it("says what a stack needs, where it may not be written", async () => {
    const denied = Object.assign(new Error("no"), { name: "AccessDeniedException" });
    const { send } = await open(ssmSecrets({ send: () => Promise.reject(denied) } as never));
    expect((await send("hunter2")).body.error).toMatch(/lack ssm:PutParameter.*Use a named secret/);
  });
});

it("gives a pasted Cookie header to the first address alone", () => {
  const jars = cookiesIn("Cookie: sid=a=b; theme=dark")(["https://shop.example/a", "https://other.example/"]);
  expect([...jars]).toMatchObject([["https://shop.example", [{ key: "sid", value: "a=b" }, { key: "theme" }]]]);
  expect(() => cookiesIn("a few words")).toThrow("Netscape format");
});
