/** Why a check's rows cannot be taken as they are. */
export interface Finding {
  /**
   * `unusable`: there is no page to read. `breakage`: the wrapper does not read this page.
   * `doubt`: the rows are believed only if a second fetch agrees.
   */
  kind: "unusable" | "breakage" | "doubt";
  /** A sentence with its evidence. */
  reason: string;
  /** It may be a passing fault of the site's, so a second fetch is worth making. */
  refetch?: boolean;
}

export const unusable = (reason: string): Finding => ({ kind: "unusable", reason });
export const breakage = (reason: string): Finding => ({ kind: "breakage", reason });
export const doubt = (reason: string): Finding => ({ kind: "doubt", reason, refetch: true });
