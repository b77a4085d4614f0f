import { InputError } from "../shared/app/errors.ts";
import type { WrapwatchProps } from "./props.ts";

export type StackOptions = Omit<WrapwatchProps, "existing" | "alertEmail"> & { name: string };

/** What a forgotten flag would undo without a sign is a parameter, which CloudFormation remembers. */
const PARAMETER_BY_KEY = { alertEmail: "AlertEmail", table: "Table", archive: "Archive", exports: "Exports" };

/** Reads the values given with `cdk -c KEY=VALUE` or in cdk.json. The construct checks what they say. */
export function readOptions(context: (key: string) => unknown): StackOptions {
  const text = (key: string): string | undefined => String(context(key) ?? "").trim() || undefined;
  const list = (key: string): string[] =>
    text(key)
      ?.split(/[\s,]+/)
      .filter(Boolean) ?? [];
  for (const [key, parameter] of Object.entries(PARAMETER_BY_KEY)) {
    if (text(key) ?? text(parameter))
      throw new InputError(
        `${key} is not context; give it as --parameters ${parameter}=${text(key) ?? text(parameter)}`,
      );
  }
  const [render = "false", concurrency] = [text("render"), text("concurrency")];
  if (render !== "true" && render !== "false")
    throw new InputError(`render is ${JSON.stringify(render)}; give true or false.`);
  return {
    name: text("stack") ?? "wrapwatch",
    allowPrivate: list("allowPrivate"),
    snsTopics: list("snsTopics"),
    concurrency: concurrency === undefined ? undefined : Number(concurrency),
    render: render === "true",
  };
}
