import { useEffect, useState } from "preact/hooks";
import type { ImportRun } from "../../server/products/import-routes.ts";
import { api, useAction, useApi } from "../services/api.ts";
import { count, counted } from "../services/format.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/states.tsx";
import { Progress } from "../ui/stats.tsx";
import { toast, toastError } from "../ui/toast.tsx";

const POLL_MS = 1000;
const CLOSED = "wrapwatch-closed-import";

interface Importing {
  run: ImportRun | null;
  /** It changes when the products may have. */
  stamp: string;
  reload(): void;
}

export function useImportRun(): Importing {
  const [isReading, setReading] = useState(false);
  const { data, reload } = useApi<{ run: ImportRun | null }>("/catalog/import", isReading ? POLL_MS : 0);
  const run = data?.run ?? null;
  useEffect(() => setReading(!!run?.isReading), [run]);
  return { run, stamp: run ? `${run.id} ${run.isReading}` : "", reload };
}

export function changesText({ added, repriced, removed }: Pick<ImportRun, "added" | "repriced" | "removed">): string {
  const counts = Object.entries({ new: added, repriced, removed }).filter(([, number]) => number);
  return counts.map(([what, number]) => `${count(number)} ${what}`).join(", ") || "no price has changed";
}

export function ImportProgress({ run, reload }: Importing) {
  const [closed, setClosed] = useState(localStorage.getItem(CLOSED));
  const undo = useAction(() =>
    api("/catalog/import/undo", { method: "POST" })
      .then(() => toast("The products are as they were before the import."), toastError)
      .then(reload),
  );
  if (!run || run.id === closed) return null;
  const { products, isReading, done, total, failed, left, warning, canUndo } = run;
  const close = (): void => {
    localStorage.setItem(CLOSED, run.id);
    setClosed(run.id);
  };
  const action = (
    <div class="cluster">
      {canUndo && (
        <Button isBusy={undo.isBusy} onClick={() => undo.run()}>
          Undo the import
        </Button>
      )}
      {!isReading && <Button kind="quiet" icon="close" label="Close" onClick={close} />}
    </div>
  );
  const sentences = [
    isReading &&
      `Reading the shops' new pages${total ? `: ${count(done)} of ${count(total)}` : ""}. That goes on if you leave.`,
    failed && `${counted(failed, "page")} gave no offer.`,
    left && `The other ${counted(left, "page")} will be read on the schedule.`,
    warning,
  ];
  return (
    <Notice
      tone={failed || warning ? "warn" : isReading ? "accent" : "good"}
      title={`Imported ${counted(products, "product")}: ${changesText(run)}`}
      action={action}
    >
      {sentences.filter(Boolean).join(" ")}
      {isReading && <Progress label="Pages read" done={done} total={total} />}
    </Notice>
  );
}
