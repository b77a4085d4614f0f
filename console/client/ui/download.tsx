import { download, useAction } from "../services/api.ts";
import { Button } from "./button.tsx";
import { Failure } from "./states.tsx";

interface DownloadProps {
  title: string;
  hint: string;
  /** Names its button. */
  label: string;
  path: string;
  fileName: string;
}

export function Download({ title, hint, label, path, fileName }: DownloadProps) {
  const { run, isBusy, error } = useAction(() => download(path, fileName));
  return (
    <>
      <div class="spread firm">
        <div>
          <h3>{title}</h3>
          <p class="hint">{hint}</p>
        </div>
        <Button icon="download" label={label} isBusy={isBusy} onClick={() => run()} />
      </div>
      {error && <Failure message={error} />}
    </>
  );
}
