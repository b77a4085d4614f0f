import { useState } from "preact/hooks";
import type { WatchDetail } from "../../../server/api/watches.ts";
import { withQuery } from "../../services/api.ts";
import { useLocation, watchPath } from "../../services/router.ts";
import { Download } from "../../ui/download.tsx";
import { Drawer } from "../../ui/drawer.tsx";
import { Segments } from "../../ui/field.tsx";

const FORMATS = [
  ["csv", "CSV"],
  ["xlsx", "Excel"],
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
        <DataDownload key={data} name={name} data={data} format={format} />
      ))}
    </Drawer>
  );
}

function DataDownload({ name, data, format }: { name: string; data: keyof typeof DATA; format: string }) {
  const { search, only, sort, order } = Object.fromEntries(useLocation().searchParams);
  const [title, hint] = data === "rows" && (search || only) ? FILTERED : DATA[data];
  const path =
    data === "rows"
      ? withQuery(watchPath(name, "table"), { search, only, sort, order, format })
      : withQuery(watchPath(name, "export"), { data, format });
  return (
    <Download
      {...{ title, hint, path }}
      label={`Download ${title.toLowerCase()}`}
      fileName={`${name}-${data}.${format}`}
    />
  );
}
