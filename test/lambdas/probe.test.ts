import { setTimeout } from "node:timers/promises";
import { ListObjectsV2Command, S3Client } from "@aws-sdk/client-s3";
import { afterAll, afterEach, expect, it } from "vitest";
import { probeKit, readStackSettings } from "../../shared/app/aws.ts";
import { probe } from "../../shared/app/probe.ts";
import { NAMES } from "../../shared/store/addresses.ts";
import { all } from "../../shared/store/table.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { commandLine } from "../support/command.ts";
import { deploy, OWNER } from "../support/stack/deploy.ts";
import { answer, denial } from "../support/stack/gateway.ts";
import { synthesise } from "../support/stack/synth.ts";

const assembly = await synthesise({ stack: "trial", allowPrivate: "127.0.0.1" });
const stack = await deploy(assembly);
const { world, hooks } = stack;
const config = {
  ...stack.clientConfig,
  endpoint: stack.env.AWS_ENDPOINT_URL,
  credentials: { accessKeyId: OWNER, secretAccessKey: "stand-in" },
};

afterEach(async () => {
  hooks.intercept = undefined;
  const s3 = new S3Client(stack.clientConfig);
  const listings = stack.template
    .all("S3::Bucket")
    .map(({ Ref }) => s3.send(new ListObjectsV2Command({ Bucket: Ref })));
  const files = (await Promise.all(listings)).flatMap(({ Contents = [] }) => Contents);
  expect([files, await all(world.table, NAMES), stack.denied]).toEqual([[], [], []]);
});
afterAll(async () => {
  await stack.close();
  assembly.remove();
});

async function tick() {
  await stack.invoke("Dispatch");
  await stack.work("Check");
}

/** Each time that the probe waits, a minute passes and the stack does what `onWait` says. */
async function probed(onWait: () => Promise<unknown>, signal?: AbortSignal) {
  // An earlier probe's claims and pauses have ended by then.
  stack.advance(HOUR);
  const sleep = async () => {
    stack.advance(MINUTE);
    await onWait();
  };
  const kit = probeKit(await readStackSettings("trial", config), config);
  const steps = await probe({ ...world, clock: { ...world.clock, sleep } }, kit, { signal }).finally(kit.close);
  return steps
    .filter(({ result }) => result !== "ok")
    .map(({ step, result, detail }) => `${step} ${result} ${detail}`.trim());
}

// First, since the command has the real time and later tests move the clock.
it("takes a stack through a check, an alert and an export", { timeout: 3 * MINUTE }, async () => {
  const cli = commandLine(stack.env);
  const { child, ended } = cli.start("status", "--probe", "--stack", "trial");
  while (child.exitCode === null) await tick().then(() => setTimeout(300));
  const { status, out } = await ended;

  expect([status, out.match(/^\w+ +\w+/gm).map((line) => line.split(/ +/).join(" "))], out).toEqual([
    0,
    ["store ok", "dispatch ok", "check ok", "alert ok", "export ok", "cleanup ok"],
  ]);
  expect(await stack.notices()).toMatchObject([{ message: expect.stringContaining("£8.10") }]);
  expect(await cli.run("status", "--probe")).toMatchObject({ status: 2, err: expect.stringContaining("--stack") });
});

it("names a schedule that does not tick", async () => {
  expect(await probed(async () => {})).toEqual([
    expect.stringMatching(/^dispatch failed .* 3m.*schedule/),
    "check skipped",
    "alert skipped",
  ]);
});

it("names a queue that nobody works", async () => {
  expect(await probed(() => stack.invoke("Dispatch"))).toEqual([
    expect.stringMatching(/^check failed .*check function's log/),
    "alert skipped",
  ]);
});

it("gives the reason why the stack could not fetch the page", async () => {
  let fetches = 0;
  hooks.intercept = ({ operation, input }) =>
    operation === "GetObject" && input.Key.startsWith("probes/") && fetches++ ? answer(404, "") : undefined;
  expect(await probed(tick)).toEqual([expect.stringMatching(/^check failed .*404/), "alert skipped"]);
});

it("cleans up when it is stopped", async () => {
  const stopping = new AbortController();
  expect(await probed(async () => stopping.abort(), stopping.signal)).toEqual([
    "dispatch failed The probe was stopped.",
    ...["check skipped", "alert skipped", "export skipped"],
  ]);
});

it("names a topic and a bucket of exports that refuse", async () => {
  const isExport = ({ caller, operation }) => caller.startsWith("Export") && operation === "PutObject";
  hooks.intercept = (call) => (call.service === "sns" || isExport(call) ? denial(call) : undefined);
  expect(await probed(tick)).toEqual([
    expect.stringMatching(/^alert failed .*SNS/),
    expect.stringMatching(/^export failed .*Cannot write s3:.*denied/),
  ]);
});
