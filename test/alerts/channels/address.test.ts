import { describe, expect, it } from "vitest";
import { checkChannel, describeChannel, secretReferencesOf } from "../../../shared/alerts/channels/address.ts";
import { filledChannel } from "../../../shared/alerts/channels/fill.ts";
import { CHANNEL_KINDS } from "../../../shared/alerts/channels/kinds.ts";
import { envSecrets } from "../../../shared/backends/local/env-secrets.ts";
import { InputError } from "../../../shared/errors.ts";
import { referenceTo } from "../../../shared/model/secrets.ts";
import { textOf } from "../../docs/pages.ts";

const X = referenceTo("env", "X");
const SSM = referenceTo("ssm", "/wrapwatch/secrets/mail");

describe("a channel's address", () => {
  it.each([
    ["webhook:http://127.0.0.1:8080/hook", "webhook:http://127.0.0.1:8080/hook"],
    [` Webhook: https://me:${SSM}@example.org/in?key=${X}  Secret=${X}\n`, "webhook:https://example.org/in"],
    [`slack:https://hooks.slack.com/services/T1/B1/${X}`, `slack:https://hooks.slack.com/services/T1/B1/${X}`],
    [`discord:${X}?thread_id=5`, `discord:${X}`],
    [`telegram:@my_channel token=${X} thread=4`, "telegram:@my_channel"],
    ["ntfy:https://ntfy.example/prices priority=4", "ntfy:https://ntfy.example/prices"],
    [`mailto:a@example.org, b@example.org smtp=${SSM}`, "email:a@example.org,b@example.org"],
    ["email:root@localhost smtp=smtp://localhost:25", "email:root@localhost"],
  ])("takes %j", (address, shown) => {
    checkChannel(address);
    expect(describeChannel(address)).toBe(shown);
  });

  it("takes every example of the messages and the manual", () => {
    const manual = textOf("docs/reference/alerts.md");
    const shown = [...manual.matchAll(/--notify '([^']+)'/g)].map(([, address]) => address as string);
    expect(shown.length).toBeGreaterThan(6);
    for (const address of [...shown, ...Object.values(CHANNEL_KINDS).map(({ example }) => example)])
      checkChannel(address);
  });

  it.each([
    ["https://hooks.slack.com/services/T1/B1/hunter2", /starts with its kind/],
    ["hunter2:x", /The kinds are webhook, slack/],
    ["constructor:hunter2", /starts with its kind/],
    ["slack:", /single quotes/],
    ["slack:https://hooks.slack.com/services/T1/B1/hunter2", /would be stored and shown/],
    [`slack:https://hooks.slack.com/services/${X}/B1/hunter2`, /would be stored and shown/],
    ["webhook:https://discord.com/api/webhooks/1/hunter2", /would be stored and shown/],
    ["webhook:https://me:hunter2@example.org/", /The password would be stored/],
    ["webhook:https://example.org/?api_key=hunter2", /key in the query would be stored/],
    ["webhook:https://example.org/ secret=hunter2", /The secret would be stored/],
    ["webhook:https://example.org/ secret=", /nothing after secret=/],
    ["webhook:https://example.org/ hunter2=1", /takes only secret=, token=/],
    ["webhook:ftp://example.org/hunter2", /http:\/\/ or https:\/\//],
    ["webhook:https://example.org/\nhunter2", /line break/],
    ["telegram:5 token=123:hunter2", /The token would be stored/],
    ["telegram:123:hunter2", /a chat's number/],
    ["telegram:5", /needs token=/],
    ["ntfy:ntfy.example/hunter2", /the topic's https:\/\/ address/],
    ["email:me@example.org", /needs smtp=/],
    ["email:me@example.org smtp=smtp://me:hunter2@mail.example", /The password would be stored/],
    ["email:me@example.org smtp=smtp://me:hunter2/x@mail.example", /needs smtp=/],
    ["sns:arn:aws:sqs:eu-west-1:123456789012:hunter2", /a topic's ARN/],
    [`ntfy:${"hunter2".repeat(300)}`, /at most 2000/],
  ])("refuses case %# without quoting it", (address, advice) => {
    expect(() => checkChannel(address)).toThrow(InputError);
    expect(() => checkChannel(address)).toThrow(advice);
    expect(() => checkChannel(address)).not.toThrow("hunter2");
    expect(describeChannel(address)).not.toContain("hunter2");
  });

  it("lists each reference once", () => {
    expect(secretReferencesOf(`webhook:${X} secret=${SSM} token=${X}`)).toEqual([
      { source: "env", name: "X" },
      { source: "ssm", name: "/wrapwatch/secrets/mail" },
    ]);
  });

  it("encodes a secret for a login or a query, and not for a path", async () => {
    const { target } = await filledChannel(
      `webhook:https://me:${X}@example.org/${X}?k=${X}`,
      envSecrets({ X: "a/b&c" }),
    );
    expect(target).toBe("https://me:a%2Fb%26c@example.org/a/b&c?k=a%2Fb%26c");
  });

  it("names a secret that is unfit, and lets none add an option", async () => {
    const filling = filledChannel(`ntfy:${X}`, envSecrets({ X: "hunter2 priority=5" }));
    await expect(filling).rejects.toThrow(/^The ntfy channel needs a topic .*address\. Check the value of X\.$/);
  });
});
