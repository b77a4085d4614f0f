import { useState } from "preact/hooks";
import type { WatchDetail } from "../../../server/api/watches.ts";
import { download, useAction, withQuery } from "../../services/api.ts";
import { useLocation, watchPath } from "../../services/router.ts";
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
  rows: ["Current rows", "All pages of the table, in its order. Stale rows are marked."],
  changes: ["Changes", "Every row of the watch that came, went or changed, with its values before and after."],
  prices: ["Price history", "Each row's prices over time, from the first check on."],
} as const;

const FILTERED = ["Matching rows", "Only those that your search and filter leave, in the table's order."] as const;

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
  const { search, only, sort, order } = Object.fromEntries(useLocation().searchParams);
  const [title, hint] = data === "rows" && (search || only) ? FILTERED : DATA[data];
  const path =
    data === "rows"
      ? withQuery(watchPath(name, "table"), { search, only, sort, order, format })
      : withQuery(watchPath(name, "export"), { data, format });
  const { run, isBusy, error } = useAction(() => download(path, `${name}-${data}.${format}`));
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
