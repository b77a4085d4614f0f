import type { SQSBatchResponse, SQSEvent } from "aws-lambda";
import { COMMAND_LINE } from "../../../cli/wording/command-line.ts";
import { createCourier } from "../../../shared/alerts/channels/courier.ts";
import { openAws, readStackSettings } from "../../../shared/backends/aws/open.ts";
import { SETTINGS_VARIABLE } from "../../../shared/backends/aws/settings.ts";
import { inBatches } from "../../../shared/lists.ts";
import { systemClock } from "../../../shared/ports/system-clock.ts";
import { parseAllowPrivate } from "../../../shared/web/fetch/address-guard.ts";
import { createFetcher } from "../../../shared/web/fetch/fetcher.ts";
import { startStandIns } from "../stand-ins.ts";
import type { Call, Need } from "./calls.ts";
import { type Invocation, StandInFunction } from "./functions.ts";
import { type Answer, answer, denial, startGateway } from "./gateway.ts";
import { allows } from "./iam.ts";
import { createResources } from "./resources.ts";
import type { Assembly } from "./synth.ts";
import { type Json, Template } from "./template.ts";

export const OWNER = "command-line";

export interface Hooks {
  /** Sees every SDK call of the functions and of the command line, with what it was answered. */
  onCall?: ((call: Call, answer: Answer) => void) | undefined;
  /** Holds a call back, or answers it in place of the service, as a fault would. */
  intercept?: ((call: Call) => Promise<Answer | undefined> | Answer | undefined) | undefined;
  onInvocation?: ((invocation: Invocation) => void) | undefined;
}

export interface DeployOptions {
  parameters?: Record<string, string>;
  /** Further variables for every function. */
  env?: Record<string, string>;
}

/**
 * Builds a synthesised stack on stand-ins. A call that its caller's policy does not allow is refused, and kept in
 * `denied`. A function is named by the start of its logical id: Dispatch, Check, Repair, Export or Render.
 */
export async function deploy(assembly: Assembly, options: DeployOptions = {}) {
  const standIns = await startStandIns();
  const template = new Template(assembly.template, options.parameters, new URL(standIns.settings.checkQueue).origin);
  await createResources(template, standIns.clientConfig);
  for (const { Name, Value } of template.all("SSM::Parameter")) standIns.parameters.set(Name, Value);

  const [hooks, denied]: [Hooks, string[]] = [{}, []];
  let aheadMs = 0;
  const isAllowed = judgeOf(template);
  const gateway = await startGateway(standIns.clientConfig.endpoint, async (call, passOn) => {
    const verdicts = await Promise.all(call.needs.map((need) => isAllowed(call.caller, need)));
    const lacking = call.needs.filter((_, at) => !verdicts[at]);
    denied.push(...lacking.map((need) => `${call.caller} ${need.join(" ")}`));
    const serve = call.service === "lambda" ? () => serveInvoke(call) : passOn;
    const given = lacking.length ? denial(call) : ((await hooks.intercept?.(call)) ?? (await serve()));
    hooks.onCall?.(call, given);
    // An SDK that finds its clock wrong sends the call again.
    const date = new Date(Date.now() + (call.caller === OWNER ? 0 : aheadMs)).toUTCString();
    return { ...given, headers: { ...given.headers, date } };
  });
  const envOf = (caller: string) => environmentOf(caller, standIns.env, gateway.origin);
  const functions = template
    .all("Lambda::Function")
    .map((resource) => new StandInFunction(resource, assembly.folder, { ...envOf(resource.id), ...options.env }));
  const functionOf = (part: string) =>
    functions.find(({ resource }) => resource.id.startsWith(part)) as StandInFunction;

  async function invoke(part: string, event: unknown = {}): Promise<Invocation> {
    const invocation = await functionOf(part).invoke(event, aheadMs);
    hooks.onInvocation?.(invocation);
    return invocation;
  }

  async function serveInvoke({ input, request }: Call): Promise<Answer> {
    const { result, error } = await invoke(input.FunctionName, JSON.parse(`${request}`));
    return error
      ? answer(200, JSON.stringify({ errorMessage: error.split("\n")[0] }), { "x-amz-function-error": "Unhandled" })
      : answer(200, JSON.stringify(result));
  }

  /** Plays the event source mapping until the queue is empty, and counts deliveries. `copies` repeats each. */
  async function work(part: string, { concurrency = 1, copies = 1 } = {}): Promise<number> {
    const mapping = template.one("Lambda::EventSourceMapping", part);
    const queue = template.all("SQS::Queue").find(({ Arn }) => Arn === mapping.EventSourceArn);
    const call = (Records: SQSEvent["Records"]) =>
      invoke(mapping.FunctionName, { Records: Array(copies).fill(Records).flat() });
    const poll = () => standIns.drain(queue.Ref, (event) => failuresOf(event, mapping, call));
    const pollers = Array.from({ length: Math.min(concurrency, mapping.ScalingConfig.MaximumConcurrency) }, poll);
    return (await Promise.all(pollers)).reduce((sum, count) => sum + count);
  }

  const clock = { ...systemClock, nowMs: () => Date.now() + aheadMs };
  const world = await commandLineWorld(assembly.name, { ...standIns.clientConfig, endpoint: gateway.origin }, clock);
  const deadLetterQueues = template.all("SQS::Queue").filter(({ RedrivePolicy }) => !RedrivePolicy);
  return {
    template,
    hooks,
    denied,
    invoke,
    work,
    /** The pipeline's world, and the variables for the command, under the command line's policy. */
    world,
    env: envOf(OWNER),
    /** For looking at the stand-ins, past the policies and hooks. */
    clientConfig: standIns.clientConfig,
    parameters: standIns.parameters,
    /** Moves the clock of `world`, and of every later invocation. */
    advance(ms: number): void {
      aheadMs += ms;
    },
    kill: (part: string): void => functionOf(part).kill(),
    notices: standIns.notices,
    /** Takes the bodies out of the dead-letter queues. */
    async deadLetters(): Promise<string[]> {
      const bodies: string[] = [];
      for (const { Ref } of deadLetterQueues)
        await standIns.drain(Ref, async ({ Records }) => void bodies.push(...Records.map(({ body }) => body)));
      return bodies;
    },
    async close(): Promise<void> {
      for (const each of functions) each.kill();
      world.close();
      await gateway.close();
      await standIns.close();
    },
  };
}

export type DeployedStack = Awaited<ReturnType<typeof deploy>>;

/** An invocation that fails, fails its whole batch. Its list of failures counts only if the mapping asks for one. */
async function failuresOf(
  event: SQSEvent,
  mapping: Json,
  call: (records: SQSEvent["Records"]) => Promise<Invocation>,
): Promise<SQSBatchResponse> {
  const batchItemFailures = [];
  for (const records of inBatches(event.Records, mapping.BatchSize)) {
    const { result, error } = await call(records);
    if (error) batchItemFailures.push(...records.map(({ messageId }) => ({ itemIdentifier: messageId })));
    else if (mapping.FunctionResponseTypes?.includes("ReportBatchItemFailures"))
      batchItemFailures.push(...result.batchItemFailures);
  }
  return { batchItemFailures };
}

/** Each question is put to the simulator once. One that it cannot judge, such as of an unknown action, is a denial. */
function judgeOf(template: Template): (caller: string, need: Need) => Promise<boolean> {
  const [policies, verdicts] = [policiesOf(template), new Map<string, Promise<boolean>>()];
  return (caller, need) => {
    const key = `${caller} ${need}`;
    const verdict =
      verdicts.get(key) ?? allows(policies.get(caller) ?? [], need, template.statementsOn(need[1])).catch(() => false);
    verdicts.set(key, verdict);
    return verdict;
  };
}

function policiesOf(template: Template): Map<string, Json[]> {
  const roles = template.all("Lambda::Function").map(({ id, Role }) => [id, template.statementsOf(Role)] as const);
  return new Map([...roles, [OWNER, template.one("IAM::ManagedPolicy").PolicyDocument.Statement]]);
}

/** Every endpoint is the gateway's, and the key says who is calling. */
function environmentOf(caller: string, base: Record<string, string>, origin: string): Record<string, string> {
  const { [SETTINGS_VARIABLE]: _, ...env } = base;
  const endpoints = Object.keys(env).filter((name) => name.startsWith("AWS_ENDPOINT_URL"));
  return {
    ...env,
    ...Object.fromEntries(endpoints.map((name) => [name, origin])),
    AWS_ACCESS_KEY_ID: caller,
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
  };
}

async function commandLineWorld(name: string, base: { endpoint: string; region: string }, clock: typeof systemClock) {
  const config = { ...base, credentials: { accessKeyId: OWNER, secretAccessKey: "stand-in" } };
  const settings = await readStackSettings(name, config);
  const [backend, allowPrivate] = [openAws(settings, config), parseAllowPrivate(settings.allowPrivate)];
  const courier = createCourier({ ...backend, allowPrivate, clock });
  return { ...backend, courier, clock, wording: COMMAND_LINE, fetcher: createFetcher({ allowPrivate, clock }) };
}
