import { useState } from "preact/hooks";
import type { WatchDetail } from "../../../server/api/watches.ts";
import { download, useAction, withQuery } from "../../services/api.ts";
import { watchPath } from "../../services/router.ts";
import { Button } from "../../ui/button.tsx";
import { Drawer } from "../../ui/drawer.tsx";
import { Segments } from "../../ui/field.tsx";
import { Failure } from "../../ui/states.tsx";

const FORMATS = [
  ["csv", "CSV"],
  ["jsonl", "JSON Lines"],
  ["parquet", "Parquet"],
] as const;

const DATA = {
  rows: ["Current rows", "Each row as its last healthy check found it."],
  changes: ["Changes", "Every row that came, went or changed, with its values before and after."],
  prices: ["Price history", "Each row's prices over time, from the first check on."],
} as const;

export function Downloads({ watch: { name, fields }, onClose }: { watch: WatchDetail; onClose(): void }) {
  const [format, setFormat] = useState("csv");
  const kinds = (["rows", "changes", "prices"] as const).filter(
    (data) => data !== "prices" || fields.some(({ type }) => type === "money"),
  );
  return (
    <Drawer isNarrow title={`Download ${name}`} lead="CSV opens in any spreadsheet." onClose={onClose}>
      <div>
        <Segments label="Format" choices={FORMATS} value={format} onChange={setFormat} />
      </div>
      {kinds.map((data) => (
        <Download key={data} name={name} data={data} format={format} />
      ))}
    </Drawer>
  );
}

function Download({ name, data, format }: { name: string; data: keyof typeof DATA; format: string }) {
  const [title, hint] = DATA[data];
  const { run, isBusy, error } = useAction(() =>
    download(withQuery(watchPath(name, "export"), { data, format }), `${name}-${data}.${format}`),
  );
  return (
    <>
      <div class="spread firm">
        <div>
          <h3>{title}</h3>
          <p class="hint">{hint}</p>
        </div>
        <Button icon="download" label={`Download ${title.toLowerCase()}`} isBusy={isBusy} onClick={() => run()} />
      </div>
      {error && <Failure message={error} />}
    </>
  );
}
