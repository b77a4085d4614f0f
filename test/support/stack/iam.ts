import { runSimulation } from "@cloud-copilot/iam-simulate";
import type { Need } from "./calls.ts";
import { ACCOUNT, type Json } from "./template.ts";

// The simulator is under the AGPL. Only tests and benchmarks may load it, and it must stay out of the package.

const policyOf = (Statement: Json[]): Json => ({ Version: "2012-10-17", Statement });

/** Whether IAM, as the simulator has it, lets a role with these statements do something, over TLS and in its own account. */
export async function allows(statements: Json[], [action, resource]: Need, ofResource?: Json[]): Promise<boolean> {
  const outcome = await runSimulation(
    {
      request: {
        principal: `arn:aws:iam::${ACCOUNT}:role/caller`,
        action,
        resource: { resource, accountId: ACCOUNT },
        contextVariables: { "aws:SecureTransport": "true" },
      },
      identityPolicies: [{ name: "caller", policy: policyOf(statements) }],
      resourcePolicy: ofResource && policyOf(ofResource),
      serviceControlPolicies: [],
      resourceControlPolicies: [],
    },
    {},
  );
  if (outcome.resultType === "error")
    throw new Error(`${action} on ${resource} cannot be judged: ${JSON.stringify(outcome.errors)}`);
  return outcome.overallResult === "Allowed";
}
