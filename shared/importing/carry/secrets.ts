import { randomBytes } from "node:crypto";
import { InputError } from "../../errors.ts";
import {
  checkSecret,
  keptUnder,
  referenceIn,
  referenceTo,
  type SecretKeeper,
  secretName,
} from "../../model/secrets.ts";
import { uniqueIn } from "./names.ts";

/** The secrets that an import comes across. Their references stand in for those that they get once they are kept. */
export class FoundSecrets {
  readonly #mark = `S${randomBytes(8).toString("hex")}_`;
  readonly #found: { stem: string; value: string }[] = [];
  readonly #numbers = new Map<string, number>();

  /** `purpose` goes into the secret's name, as in "shop.example password". */
  refer(purpose: string, value: string): string {
    checkSecret(value);
    const stem = secretName("IMPORTED", purpose);
    const number = this.#numbers.get(`${stem} ${value}`) ?? this.#found.push({ stem, value }) - 1;
    this.#numbers.set(`${stem} ${value}`, number);
    return referenceTo("env", this.#mark + number);
  }

  /** Keeps those that some JSON data refers to. Gives the data with their lasting references, and the values by name. */
  async keep<Data>(data: Data, keeper: SecretKeeper): Promise<{ data: Data; secrets: Record<string, string> }> {
    const json = JSON.stringify(data);
    const standIn = new RegExp(`\\$\\{env:${this.#mark}(\\d+)\\}`, "g");
    const [stems, references] = [new Map<string, number>(), new Map<string, string>()];
    const secrets: Record<string, string> = {};
    for (const [text, number] of json.matchAll(standIn)) {
      if (references.has(text)) continue;
      const { stem, value } = this.#found[Number(number)] as { stem: string; value: string };
      const name = await keptUnder(keeper, uniqueIn(stems, stem, "_"), value);
      references.set(text, referenceIn(keeper, name));
      secrets[name] = value;
    }
    return { data: JSON.parse(json.replace(standIn, (text) => references.get(text) as string)), secrets };
  }
}

/** Text from another tool's file must never turn into a reference, which would send one of the owner's secrets away. */
export function plain(text: string): string {
  if (/\$(\{|env:|ssm:)/.test(text)) throw new InputError("It has a $ that would be read as a reference to a secret.");
  return text;
}

export const isTemplate = (text: string): boolean => /\{\{.*\}\}|\{%.*%\}/s.test(text);

/** changedetection.io fills in Jinja's templates at each check. */
export function refuseTemplate(text: string): string {
  if (isTemplate(text)) throw new InputError("It has a template, and none is filled in here.");
  return text;
}
