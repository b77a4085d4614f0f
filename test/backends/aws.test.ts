import type { SQSEvent } from "aws-lambda";
import { afterAll, afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { createCourier } from "../../shared/alerts/channels/courier.ts";
import { testMessage } from "../../shared/alerts/messages/compose.ts";
import { openAws, readStackSettings } from "../../shared/backends/aws/open.ts";
import { parseStackSettings } from "../../shared/backends/aws/settings.ts";
import { InputError } from "../../shared/errors.ts";
import { reply, startServer } from "../support/server.ts";
import { MAX_RECEIVE_COUNT, startStandIns } from "../support/stand-ins.ts";
import { describeArchive, describeTable, numbered } from "./contract.ts";

const standIns = await startStandIns();
const { settings, clientConfig, stackName } = standIns;
const backend = openAws(settings, clientConfig);
afterEach(() => vi.unstubAllEnvs());
afterAll(async () => {
  backend.close();
  await standIns.close();
});

describeTable(() => backend.table);
describeArchive(() => backend.archive);

it("deletes a folder of more files than one listing holds", async () => {
  const names = numbered(1010).map((name) => `many/${name}`);
  for (const name of names) await backend.archive.put(name, Uint8Array.of(1));
  await backend.archive.deleteFolder("many/");

  expect(await backend.archive.get("many/0000")).toBeUndefined();
  expect(await backend.archive.get("many/1009")).toBeUndefined();
});

describe("a queue", () => {
  it("delivers any number of messages", async () => {
    const received: string[] = [];
    await backend.checks.send([]);
    await backend.checks.send(numbered(25).map((host) => ({ host })));

    await standIns.drain(settings.checkQueue, async ({ Records }) => {
      received.push(...Records.map(({ body }) => JSON.parse(body).host));
    });

    expect(received.sort()).toEqual(numbered(25));
  });

  it("delivers a failing message again until it is a dead letter", async () => {
    const failPoison = async ({ Records }: SQSEvent) => ({
      batchItemFailures: Records.filter(({ body }) => body === '"poison"').map((r) => ({
        itemIdentifier: r.messageId,
      })),
    });
    await backend.repairs.send(["poison", "fine"]);

    expect(await standIns.drain(settings.repairQueue, failPoison)).toBe(MAX_RECEIVE_COUNT + 1);
    expect(await standIns.deadLetters()).toEqual(['"poison"']);
  });
});

describe("finding a stack", () => {
  const refusal = (words: string) =>
    expect.objectContaining({ name: "InputError", message: expect.stringContaining(words) });

  it("works, like every port, from the SDK's standard variables alone", async () => {
    for (const [name, value] of Object.entries(standIns.env)) vi.stubEnv(name, value);
    const opened = openAws(await readStackSettings(stackName));
    onTestFinished(opened.close);

    await opened.table.put({ partition: "env", id: "a", version: 1, data: "x".repeat(500_000) }, { versionIs: 0 });
    await opened.checks.send(["hello"]);
    const courier = createCourier({ ...opened, allowPrivate: [], clock: { nowMs: Date.now } });
    await courier.deliver(opened.defaultChannels[0], testMessage({ id: "env", at: "2027-01-01T00:00:00Z" }));

    expect(parseStackSettings(standIns.env.WRAPWATCH_SETTINGS)).toEqual(settings);
    expect(await backend.table.get({ partition: "env", id: "a" })).toBeDefined();
    expect(await standIns.drain(settings.checkQueue, async () => {})).toBe(1);
    expect((await standIns.notices()).at(-1)?.attributes.id).toBe("env");
  });

  it.each([
    ["missing", undefined, 'no stack "missing" in us-east-1'],
    ["a/b", undefined, "not a stack's name"],
    ["newer", '{"format":3,"other":true}', "upgrade wrapwatch"],
    ["older", '{"format":1}', "deploy the stack again with this one"],
    ["garbled", "{", "deploy the stack again"],
  ])("explains the stack %s", async (name, value, words) => {
    if (value) standIns.parameters.set(`/wrapwatch/${name}/settings`, value);

    await expect(readStackSettings(name, clientConfig)).rejects.toEqual(refusal(words));
  });

  it.each([
    ["AccessDeniedException", "ssm:GetParameter"],
    ["ExpiredTokenException", "sign in again"],
    ["UnrecognizedClientException", "sign in again"],
  ])("explains %s", async (type, words) => {
    const ssm = await startServer(reply(400, { "content-type": "application/x-amz-json-1.1" }, `{"__type":"${type}"}`));
    onTestFinished(ssm.close);

    await expect(readStackSettings(stackName, { ...clientConfig, endpoint: ssm.origin })).rejects.toEqual(
      refusal(words),
    );
  });

  it("explains a missing region", async () => {
    const env = { ...standIns.env, AWS_REGION: undefined, AWS_DEFAULT_REGION: undefined };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);

    await expect(readStackSettings(stackName, { ...clientConfig, region: undefined })).rejects.toEqual(
      refusal("AWS_REGION"),
    );
  });

  it("explains missing credentials", async () => {
    const credentials = () => Promise.reject(Object.assign(new Error("none"), { name: "CredentialsProviderError" }));

    await expect(readStackSettings(stackName, { ...clientConfig, credentials })).rejects.toThrow(InputError);
  });
});
