import { secretReferencesOf } from "../alerts/channels/address.ts";
import { InputError } from "../errors.ts";
import type { Access, Watch } from "../model/records.ts";
import { referenceTo } from "../model/secrets.ts";
import type { World } from "../ports/world.ts";

export type SecretSource = "env" | "ssm";

const FOLDER = "/wrapwatch/secrets/";

/** Points each reference in some JSON data at the secret of the same name in `source`. */
export function withSecretsIn<Data>(source: SecretSource | undefined, data: Data): Data {
  if (!source || data === undefined) return data;
  const rename = (reference: string, from: string, name: string): string => {
    if (from === source) return reference;
    if (source === "ssm") return referenceTo("ssm", FOLDER + name);
    return referenceTo("env", name.slice(FOLDER.length).replace(/\W/g, "_").replace(/^\d/, "_$&"));
  };
  return JSON.parse(JSON.stringify(data).replace(/\$\{(env|ssm):([\w./-]+)\}/g, rename));
}

export const watchWithSecretsIn = (source: SecretSource | undefined, watch: Watch): Watch => ({
  ...watch,
  ...withSecretsIn<{ access?: Access | undefined }>(source, { access: watch.access }),
  ...withSecretsIn<{ notify?: string[] | undefined }>(source, { notify: watch.notify }),
});

/** Why each secret that the data refers to cannot be read in this world. No value is kept. */
export async function unreadableSecrets({ secrets }: World, data: unknown): Promise<string[]> {
  const problems: string[] = [];
  for (const { source, name } of secretReferencesOf(JSON.stringify(data))) {
    await secrets?.read(source, name).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    });
  }
  return problems;
}
