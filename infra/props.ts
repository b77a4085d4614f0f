import { type CfnParameter, Token } from "aws-cdk-lib";
import { z } from "zod";
import { parseAllowPrivate, settingsParameter } from "../shared/app/deployment.ts";
import { InputError } from "../shared/app/errors.ts";

/** A resource's name, or a parameter that holds one. An empty parameter names none. */
export type Existing = string | CfnParameter;

export interface WrapwatchProps {
  /** What `--stack` calls it, unique in its account and region. By default the stack's name. */
  name?: string | undefined;
  /** An address to subscribe to the topic. */
  alertEmail?: string | undefined;
  /** The private hosts and CIDR ranges that may be fetched. */
  allowPrivate?: string[] | undefined;
  /** The ARNs of your own topics, for `sns:` channels. */
  snsTopics?: string[] | undefined;
  /** Adds a function with a browser. Needs the package `@sparticuz/chromium`. */
  render?: boolean | undefined;
  /** The most invocations of the check function at once, from 2 to 1,000. By default 7. */
  concurrency?: number | undefined;
  /** Restored or retained data, to use in place of new and empty resources. */
  existing?: { table?: Existing; archive?: Existing; exports?: Existing } | undefined;
  /** The folder of the built handlers. By default the package's own. */
  bundles?: string | undefined;
}

const TOPIC_ARN = /^arn:[\w-]+:sns:[\w-]+:\d{12}:[\w.-]+$/;

/** A mistake must stop the synthesis, and not a deployed function. */
export function checkProps({
  name,
  alertEmail,
  allowPrivate,
  snsTopics,
  concurrency,
}: WrapwatchProps & { name: string }): void {
  if (Token.isUnresolved(name)) throw new InputError("The stack's name is not known yet; give the construct a name.");
  settingsParameter(name);
  parseAllowPrivate(allowPrivate?.join(","));
  if (alertEmail !== undefined && !Token.isUnresolved(alertEmail) && !z.email().safeParse(alertEmail).success)
    throw new InputError(`alertEmail is ${JSON.stringify(alertEmail)}, which is not an e-mail address.`);
  const wrong = snsTopics?.find((arn) => !Token.isUnresolved(arn) && !TOPIC_ARN.test(arn));
  if (wrong !== undefined)
    throw new InputError(`snsTopics holds ${JSON.stringify(wrong)}; write arn:aws:sns:REGION:ACCOUNT:NAME.`);
  if (!z.int().min(2).max(1000).optional().safeParse(concurrency).success)
    throw new InputError("concurrency must be a whole number from 2 to 1000.");
}
