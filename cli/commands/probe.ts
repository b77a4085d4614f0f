import { probeKit, readStackSettings } from "../../shared/app/aws.ts";
import { InputError } from "../../shared/app/errors.ts";
import { type ProbeStep, probe } from "../../shared/app/probe.ts";
import type { StoreOptions } from "../input/options.ts";
import { stopSignal } from "../input/stop-signal.ts";
import { withWorld } from "../input/world.ts";
import { jsonLine, print, say, write } from "../print/terminal.ts";

function printStep({ step, result, tookMs, detail }: ProbeStep): void {
  const took = result === "skipped" ? "" : `${Math.round(tookMs / 1000)} s`;
  print(`${step.padEnd(10)}${result.padEnd(8)}${took.padStart(5)}  ${detail}`.trimEnd());
}

/** `status --probe`. */
export async function probeStack({ stack, json }: StoreOptions & { json?: boolean }): Promise<void> {
  if (!stack) throw new InputError("Only a stack can be probed. Name it with --stack.");
  const kit = probeKit(await readStackSettings(stack));
  say("The probe waits for two ticks of the dispatcher, a minute apart, and sends the stack's topic one alert.");
  const options = {
    signal: stopSignal(() => say("Stopping, and removing the probe's watch.")),
    onStep: json ? undefined : printStep,
  };
  const steps = await withWorld({ stack }, (world) => probe(world, kit, options)).finally(kit.close);
  const ok = steps.every(({ result }) => result === "ok");
  process.exitCode = ok ? 0 : 1;
  if (json) await write(jsonLine({ ok, steps }));
}
