import { SendMessageCommand, SQSClient } from "@aws-sdk/client-sqs";
import { expect, it, onTestFinished } from "vitest";
import { priced } from "../copying/stores.ts";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { startShop } from "../support/shop.ts";
import { startStandIns } from "../support/stand-ins.ts";
import { cards } from "../support/teas.ts";

async function withStack() {
  const standIns = await startStandIns();
  onTestFinished(() => standIns.close());
  return { standIns, name: standIns.stackName, ...commandLine(standIns.env) };
}

it("backs up to a folder, restores to a stack, and refuses what is no store", async () => {
  const [{ run, records, name }, shop] = await Promise.all([withStack(), startShop()]);
  await run("add", "teas", shop.url, "--delay", "0s", ...EXAMPLE_FLAGS);

  expect(await run("copy", "--all", "--to", "backup")).toMatchObject({
    status: 0,
    out: expect.stringMatching(/^teas: copied \d+ records and 3 files .* the copy is paused\.\n$/),
  });
  expect(await records("copy", "teas", "--from", "backup", "--stack", name, "--resume")).toMatchObject([
    { name: "teas", checkedAt: "destination" },
  ]);
  shop.pages["/teas"] = cards(priced("£4.00"));
  expect(await records("check", "teas", "--stack", name)).toMatchObject([{ status: "ok", added: 0, changed: 1 }]);
  expect((await run("copy", "teas", "--to", `stack:${name}`)).status).toBe(1);
  for (const wrong of [[], ["--from", "nowhere"], ["--to", "s3://bucket"], ["--to", name, "--move"]])
    expect((await run("copy", "--all", ...wrong)).status).toBe(2);
}, 60_000);

it("counts a stack's dead letters, and sends back those that have a queue", async () => {
  const { standIns, run, records, name } = await withStack();
  const { checkQueue, deadLetters } = standIns.settings;
  const sqs = new SQSClient({ ...standIns.clientConfig, useQueueUrlAsEndpoint: false });
  const bodies = Array.from({ length: 12 }, (_, n) => `letter ${n}`);
  for (const MessageBody of bodies)
    await sqs.send(new SendMessageCommand({ QueueUrl: deadLetters.check, MessageBody }));
  await sqs.send(new SendMessageCommand({ QueueUrl: deadLetters.dispatch, MessageBody: "{}" }));
  sqs.destroy();

  expect(await run("status", "--stack", name)).toMatchObject({ status: 1, out: expect.stringContaining("13 dead") });
  const [after] = await records("status", "--stack", name, "--redrive");
  expect(after.ok).toBe(true);
  expect(after.queues[0]).toEqual({ name: "check", waiting: 12, inFlight: 0, deadLetters: 0 });
  const queued: string[] = [];
  await standIns.drain(checkQueue, async ({ Records }) => void queued.push(...Records.map(({ body }) => body)));
  expect(queued.sort()).toEqual(bodies.sort());
}, 60_000);
