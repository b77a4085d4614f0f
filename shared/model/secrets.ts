import { InputError } from "../errors.ts";

const REFERENCE = /\$\{(env:[A-Za-z_]\w*|ssm:\/wrapwatch\/secrets(?:\/[\w-][\w.-]*)+)\}/g;

/** Stands for a reference while the text around it is parsed. No header, password or address holds one. */
export const HOLE = "\0";

export const referenceTo = (source: "env" | "ssm", name: string): string => `\${${source}:${name}}`;

/** The text with a `HOLE` for each reference. `what` names it in an error, which never quotes it. */
export function withHoles(text: string, what: string): string {
  if (/\p{Cc}/u.test(text)) throw new InputError(`${what} holds a line break or another control character.`);
  const rest = text.replace(REFERENCE, HOLE);
  if (!/\$\{|\$(env|ssm):/.test(rest)) return rest;
  throw new InputError(
    `${what} holds a reference that cannot be read. Write ${referenceTo("env", "NAME")}, ` +
      `or on a stack ${referenceTo("ssm", "/wrapwatch/secrets/NAME")}.`,
  );
}

/** Replaces each reference with what `spell` makes of its secret. A secret is never searched for references itself. */
export async function filledIn(
  text: string,
  secrets: Secrets | undefined,
  spell: (secret: string) => string,
): Promise<string> {
  let filled = "";
  for (const [index, part] of text.split(REFERENCE).entries()) {
    filled += index % 2 ? spell(await secretOf(part, secrets)) : part;
  }
  return filled;
}

async function secretOf(reference: string, secrets: Secrets | undefined): Promise<string> {
  const [source, name] = reference.split(":") as ["env" | "ssm", string];
  const subject = `The secret ${referenceTo(source, name)}`;
  if (!secrets) throw new InputError(`${subject} cannot be read, since this program was given no source of secrets.`);
  // A value that was read from a file often ends in a line break.
  const secret = (await secrets.read(source, name)).replace(/[\r\n]+$/, "");
  if (!secret.trim()) throw new InputError(`${subject} is empty; give it a value.`);
  if (/[\p{Cc}\p{Cs}]/u.test(secret))
    throw new InputError(`${subject} holds a line break or another control character.`);
  return secret;
}

export type SecretSource = "env" | "ssm";

const FOLDER = "/wrapwatch/secrets/";

/** What a source calls the secret of this name. */
export const nameIn = (source: SecretSource, name: string): string => (source === "ssm" ? FOLDER + name : name);

/** Points each reference in some JSON data at the secret of the same name in `source`. */
export function withSecretsIn<Data>(source: SecretSource | undefined, data: Data): Data {
  if (!source || data === undefined) return data;
  const rename = (reference: string, from: string, name: string): string => {
    if (from === source) return reference;
    if (source === "ssm") return referenceTo("ssm", nameIn("ssm", name));
    return referenceTo("env", name.slice(FOLDER.length).replace(/\W/g, "_").replace(/^\d/, "_$&"));
  };
  return JSON.parse(JSON.stringify(data).replace(/\$\{(env|ssm):([\w./-]+)\}/g, rename));
}

export interface Secrets {
  /** Rejects with an `InputError` that names the reference, if there is no such secret or it cannot be read. */
  read(source: "env" | "ssm", name: string): Promise<string>;
  /** Absent where a secret can only be read. */
  keeper?: SecretKeeper;
}

/** Keeps secrets that were typed, under names of the form of an environment variable's. */
export interface SecretKeeper {
  source: SecretSource;
  /** False, and nothing is changed, if the name has another value. */
  keep(name: string, value: string): Promise<boolean>;
  /** Forgets those that were last given, or found among the names that are `used`, over `ageMs` ago. */
  prune?(used: () => Promise<Set<string>>, ageMs: number): Promise<void>;
}

/** How the names of typed secrets begin. Only those are ever pruned: a file may refer to others that no watch uses yet. */
export const TYPED = "KEPT";

export const secretName = (prefix: string, purpose: string): string =>
  [prefix, ...(purpose.toUpperCase().match(/[A-Z\d]+/g) ?? [])].join("_").slice(0, 80);

export const referenceIn = ({ source }: SecretKeeper, name: string): string =>
  referenceTo(source, nameIn(source, name));

export function checkSecret(value: string): void {
  if (!value.trim()) throw new InputError("A secret cannot be empty.");
  if (/[\p{Cc}\p{Cs}]/u.test(value))
    throw new InputError("A secret cannot hold a line break or another control character.");
}

/** Keeps a secret under this name or, if that has another value, under the next that is free. Gives the name. */
export async function keptUnder(keeper: SecretKeeper, stem: string, value: string): Promise<string> {
  for (let count = 1; ; count++) {
    const name = count > 1 ? `${stem}_${count}` : stem;
    if (await keeper.keep(name, value)) return name;
  }
}
