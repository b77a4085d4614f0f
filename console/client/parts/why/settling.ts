import { useState } from "preact/hooks";
import type { AcceptedTerms, Alteration } from "../../../../shared/app/settle.ts";
import { type ActionState, api, refreshAll, useAction } from "../../services/api.ts";
import { counted } from "../../services/format.ts";
import { setParameters, watchPath } from "../../services/router.ts";
import { toast } from "../../ui/toast.tsx";

export const rowPath = (watch: string, ref: string): string => watchPath(watch, `rows/${encodeURIComponent(ref)}`);

function finish(news: string): void {
  setParameters({ why: null });
  refreshAll();
  toast(news);
}

export interface Settling extends ActionState<[text: string, isConfirmed?: boolean]> {
  /** The amount that was last chosen. */
  chosen: string | undefined;
  /** The sure values that it would alter, if it waits for a yes. */
  alters: Alteration[];
  cancel(): void;
}

export function useSettling(watch: string, ref: string, field: string): Settling {
  const [{ chosen, alters }, setState] = useState<Pick<Settling, "chosen" | "alters">>({
    chosen: undefined,
    alters: [],
  });
  const action = useAction(async (text: string, isConfirmed?: boolean) => {
    setState({ chosen: text, alters: [] });
    const answer = await api<{ alters: Alteration[] }>(`${rowPath(watch, ref)}/settle`, {
      body: { field, text, isConfirmed },
    });
    if (answer.alters.length) setState({ chosen: text, alters: answer.alters });
    else finish(`Settled. ${watch} reads it this way from now on.`);
  });
  return { ...action, chosen, alters, cancel: () => setState({ chosen: undefined, alters: [] }) };
}

export const useAcceptTerms = (watch: string, ref: string): ActionState<[]> =>
  useAction(async () => {
    const { isNew, left } = await api<AcceptedTerms>(`${rowPath(watch, ref)}/accept-terms`, { body: {} });
    const rest = left ? ` ${counted(left, "more page")} will follow after a week, or when you accept them.` : "";
    finish(
      isNew
        ? `Accepted. A new stretch of history begins on these terms.${rest}`
        : "The page is back on its old terms, so there was nothing to accept.",
    );
  });
