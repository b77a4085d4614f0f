import { InvokeCommand, LambdaClient } from "@aws-sdk/client-lambda";
import type { HostState } from "../../model/host-state.ts";
import type { Fetched, Fetcher, FetchRequest } from "../../ports/fetcher.ts";
import type { Clock } from "../../ports/storage.ts";
import { minimumPauseMs } from "../../web/fetch/pacing.ts";
import { type RenderAnswer, type RenderCall, takeAnswer } from "../../web/render/remote.ts";
import { CLIENT_DEFAULTS, type ClientConfig } from "./client-config.ts";

/** A render's own limit and a cold start, within the time that a worker keeps for a check. */
const WAIT_MS = 70_000;
const NOT_DEPLOYED =
  'This watch needs a browser, and the stack has none; deploy it again with "render": true in the context of cdk.json.';

/** Has pages rendered by the stack's render function, if there is one. */
export function lambdaRenderer(functionName: string | undefined, clock: Clock, config: ClientConfig = {}): Fetcher {
  if (!functionName) return { fetchPage: async (): Promise<Fetched> => failure(NOT_DEPLOYED) };
  // The socket is silent for as long as the page takes, and a second attempt could visit the host beside the first.
  const requestHandler = { connectionTimeout: CLIENT_DEFAULTS.requestHandler.connectionTimeout };
  const client = new LambdaClient({ requestHandler, ...config, maxAttempts: 1 });
  const invoke = async (call: RenderCall): Promise<RenderAnswer | string> => {
    const abortSignal = AbortSignal.timeout(
      Math.ceil(WAIT_MS + minimumPauseMs(call.hostState, call.request, clock.nowMs())),
    );
    const command = new InvokeCommand({ FunctionName: functionName, Payload: JSON.stringify(call) });
    const { FunctionError, Payload } = await client.send(command, { abortSignal });
    if (FunctionError || !Payload) return "The render function stopped without a result; its log says why.";
    return JSON.parse(Payload.transformToString());
  };
  return {
    async fetchPage(request: FetchRequest, hostState: HostState): Promise<Fetched> {
      const answer = await invoke({ request, hostState }).catch(reasonOf);
      if (typeof answer !== "string") return takeAnswer({ request, hostState }, answer);
      hostState.lastRequestEndMs = clock.nowMs();
      return failure(answer);
    },
  };
}

function reasonOf({ name }: Error): string {
  if (name === "AbortError") return "The render function did not answer in time; its log says why.";
  if (name === "TooManyRequestsException")
    return "Lambda had no room to run the render function; ask AWS for a higher quota of concurrent executions.";
  return `The render function could not be called (${name}).`;
}

function failure(reason: string): Fetched {
  return { ok: false, failure: "browser", reason };
}
