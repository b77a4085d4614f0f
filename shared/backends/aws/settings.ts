import { z } from "zod";
import { InputError } from "../../errors.ts";

/** It also stands for the table's records, so the command line and a stack's functions must have the same. */
export const SETTINGS_FORMAT = 2;
export const SETTINGS_VARIABLE = "WRAPWATCH_SETTINGS";
/** Gives the export function the `s3://` address that it writes to. */
export const EXPORTS_VARIABLE = "WRAPWATCH_EXPORTS";

const QueueUrl = z.url({ protocol: /^https?$/ });

/** Where a deployed stack keeps things. Its functions get this as JSON in their environment, the CLI from SSM. */
export const StackSettings = z.strictObject({
  format: z.literal(SETTINGS_FORMAT),
  table: z.string().min(1),
  bucket: z.string().min(1),
  checkQueue: QueueUrl,
  repairQueue: QueueUrl,
  deadLetters: z.strictObject({ check: z.url(), repair: z.url(), dispatch: z.url(), export: z.url() }),
  topic: z.string().startsWith("arn:"),
  /** In the form of WRAPWATCH_ALLOW_PRIVATE. */
  allowPrivate: z.string(),
  /** Only in SSM, since a function's environment cannot hold its own name. */
  exportFunction: z.string().min(1).optional(),
});

export type StackSettings = z.infer<typeof StackSettings>;

const AnySettings = z.object({ format: z.int().positive() });

/** The SSM parameter that holds a stack's settings. */
export function settingsParameter(stackName: string): string {
  // CloudFormation's rule for stack names.
  if (/^[A-Za-z][A-Za-z0-9-]{0,127}$/.test(stackName)) return `/wrapwatch/${stackName}/settings`;
  throw new InputError(
    `${JSON.stringify(stackName)} is not a stack's name: start with a letter, and use letters, digits and hyphens.`,
  );
}

/** `source` names where the JSON came from, for messages. */
export function parseStackSettings(json: string | undefined, source: string = SETTINGS_VARIABLE): StackSettings {
  const value = parseJson(json ?? "");
  const { format = SETTINGS_FORMAT } = AnySettings.safeParse(value).data ?? {};
  if (format > SETTINGS_FORMAT)
    throw new InputError(`${source} was written by a newer wrapwatch; upgrade wrapwatch to use that stack.`);
  if (format < SETTINGS_FORMAT)
    throw new InputError(
      `${source} was written by an older wrapwatch, whose functions could not read what this one stores; deploy the stack again with this one.`,
    );
  const settings = StackSettings.safeParse(value);
  if (settings.success) return settings.data;
  throw new InputError(`${source} does not hold a stack's settings; deploy the stack again.`, {
    cause: settings.error,
  });
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
