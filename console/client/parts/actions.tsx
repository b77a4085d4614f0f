import { useEffect, useRef } from "preact/hooks";
import { isHealthy } from "../../../shared/app/basics.ts";
import type { CheckRun } from "../../server/views/check-runs.ts";
import type { ListedWatch } from "../../server/views/row-cache.ts";
import { api, useAction, useApi } from "../services/api.ts";
import { count } from "../services/format.ts";
import { watchPath } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { toast, toastError } from "../ui/toast.tsx";

interface ActionProps {
  watch: ListedWatch;
  onChange(): void;
  /** In a table, where it shows only its icon. */
  isBare?: boolean;
}

const POLL_MS = 700;

/** The check runs in the server, so it goes on if the page is left, and shows again when the page is opened. */
export function CheckButton({ watch, onChange, isBare }: ActionProps) {
  const path = `${watchPath(watch.name)}/check`;
  const isAwaited = useRef(false);
  const { run: start, isBusy } = useAction(async () => {
    await api(path, { method: "POST" }).then(() => (isAwaited.current = true), toastError);
  });
  const isRunning = isAwaited.current || watch.run?.state === "running";
  const run = useApi<{ run: CheckRun | null }>(isRunning ? path : null, isRunning ? POLL_MS : 0).data;
  useEffect(() => {
    if (!run || run.run?.state === "running") return;
    if (isAwaited.current && run.run) announce(watch.name, run.run);
    isAwaited.current = false;
    onChange();
  }, [run]);
  const progress = run?.run?.state === "running" && run.run.total > 1 ? run.run : undefined;
  const text = !isRunning ? "Check now" : progress ? `${count(progress.done)} of ${count(progress.total)}` : "Checking";
  const shared = { icon: "refresh", isBusy: isBusy || isRunning, onClick: () => start() } as const;
  return isBare ? (
    <Button {...shared} kind="quiet" isSmall label={`Check ${watch.name} now`} />
  ) : (
    <Button {...shared}>{text}</Button>
  );
}

function announce(name: string, run: CheckRun): void {
  if (run.state === "failed") toast(`${name} could not be checked: ${run.error}`, true);
  if (run.state !== "done") return;
  const counts = (["added", "changed", "removed"] as const).flatMap((kind) =>
    run[kind] ? `${count(run[kind])} ${kind}` : [],
  );
  if (run.status && !isHealthy(run.status)) toast(`${name} is ${run.status}.`, true);
  else toast(`Checked ${name}: ${counts.join(", ") || "nothing has changed"}.`);
}

export function PauseButton({ watch: { name, paused }, onChange, isBare }: ActionProps) {
  const { run, isBusy } = useAction(() =>
    api(watchPath(name), { method: "PATCH", body: { paused: !paused } }).then(onChange, toastError),
  );
  const text = paused ? "Resume" : "Pause";
  const shared = { icon: paused ? "play" : "pause", isBusy, onClick: () => run() } as const;
  return isBare ? (
    <Button {...shared} kind="quiet" isSmall label={`${text} ${name}`} />
  ) : (
    <Button {...shared}>{text}</Button>
  );
}
