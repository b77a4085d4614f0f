/** Why something failed or deserves a word. It is plain JSON, and is stored with the check that found it. */
export interface Reason {
  /** The id of the rule that found it, such as `cut-short`. */
  rule: string;
  /** What the rule saw, as sentences that hold on every face. */
  evidence: string;
  remedy?: Remedy | undefined;
}

/** A setting of a watch or a choice of a use case, by its name in code. Each face has its own name for it. */
export type OptionName = string;

/** As an option is spelled after its dashes, and as a key of a watch file. */
export const optionKey = (name: OptionName): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** Values under their options' keys. */
export const byKey = <Value>(byName: { [name: OptionName]: Value }): Record<string, Value> =>
  Object.fromEntries(Object.entries(byName).map(([name, value]) => [optionKey(name), value]));

/** The page of a watch that a remedy is about. `page` is absent for a watch of one page. */
interface OnPage {
  watch: string;
  page: string | undefined;
  /** What the owner can teach its reader. */
  teach: "row" | "record" | "price" | "selector";
}

/** What can be done about a reason or an error. The core only chooses; each face says how. */
export type Remedy =
  | { do: "set" | "raise" | "check"; option: OptionName }
  | { do: "lower" | "give-again"; options: OptionName[] }
  | { do: "use-reference"; option: OptionName; example: string }
  | { do: "create-parameter"; name: string }
  | { do: "name-secret" }
  | { do: "render" | "load-nothing" | "ignore-robots" | "give-template" | "split-shop" }
  | { do: "pass-bot-check" | "wait" | "sign-in" | "give-cookies" | "sign-in-by-steps" }
  | { do: "retry-login"; watch: string }
  | ({ do: "settle"; isOfTerms: boolean } & OnPage)
  | { do: "give-addresses" | "give-example" | "give-price" | "strike-out" | "accept-gone" | "choose-page" | "learn" }
  | { do: "learn-elsewhere" | "learn-list" | "give-follow-example" | "write-watch-file" }
  | { do: "slow-down"; every: string; mayShortenDelay: boolean }
  | ({ do: "teach"; isPinned: boolean } & OnPage)
  | ({ do: "teach-or-accept"; mayRender: boolean } & OnPage)
  | {
      do:
        | "list-watches"
        | "list-addresses"
        | "list-rows"
        | "list-changes"
        | "list-failed"
        | "name-fields"
        | "overwrite";
    }
  | { do: "show" | "remove" | "edit-or-remove" | "edit-rules" | "teach-example" | "drop-channel"; watch: string }
  | { do: "teach-follow" | "replace-wrapper"; watch: string }
  | { do: "import-catalog" | "catalog-rule" | "catalog-currency" | "catalog-tax" | "convert" | "review-links" }
  | { do: "drop-url"; watch: string; url: string }
  | { do: "start-at"; url: string }
  | { do: "tag"; tag: string }
  | { do: "add-channel" | "edit-channel"; channel: string }
  | { do: "export-history" | "export-changes" | "list-channels" | "rename" | "force-copy" }
  | { do: "list-exports" }
  | { do: "force-export"; name: string }
  | { do: "start-scheduler" | "redrive" | "see-status" }
  | { do: "finish-copy"; watch: string };

/** A face's sentence for each remedy. */
export type RemedyWords = { [Do in Remedy["do"]]: (remedy: Remedy & { do: Do }) => string };

/** How a face, such as the command line or the console, names options and words remedies. */
export interface Wording {
  option(name: OptionName): string;
  /** A remedy that a face has no way to carry out is left unsaid. */
  remedies: Partial<RemedyWords>;
}

export const reason = (rule: string, evidence: string, remedy?: Remedy): Reason => ({ rule, evidence, remedy });

function remedyText({ remedies }: Wording, remedy: Remedy | undefined): string {
  return (remedy && (remedies[remedy.do] as ((remedy: Remedy) => string) | undefined)?.(remedy)) || "";
}

/** Each reason's evidence, followed by its remedy in a face's words. */
export function reasonText(wording: Wording, ...reasons: Reason[]): string {
  const sentences = reasons.flatMap(({ evidence, remedy }) => [evidence, remedyText(wording, remedy)]);
  return sentences.filter(Boolean).join(" ");
}

export const prefixed = (words: string, { evidence, ...rest }: Reason): Reason => ({
  ...rest,
  evidence: words + evidence,
});
