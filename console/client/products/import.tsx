import { useEffect, useState } from "preact/hooks";
import type { SheetPreview } from "../../server/products/import-routes.ts";
import type { WatchPage } from "../../server/views/row-cache.ts";
import { api, useAction, useApi, withQuery } from "../services/api.ts";
import { counted } from "../services/format.ts";
import { navigate, setParameters, useLocation } from "../services/router.ts";
import { usePosted } from "../services/use-posted.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Field, Select } from "../ui/field.tsx";
import { Icon } from "../ui/icon.tsx";
import { Card, Page } from "../ui/page.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { IMPORT_PATH, takeHandedSheet } from "./hand-over.ts";
import { backTo, productsPath } from "./scope.ts";
import { COLUMN, Columns, Findings } from "./sheet-preview.tsx";

const SCHEDULES = [
  ["", "As they are, or every 6 hours"],
  ["1h", "Every hour"],
  ["6h", "Every 6 hours"],
  ["12h", "Every 12 hours"],
  ["1d", "Every day"],
  ["1w", "Every week"],
] as const;

/** The server holds the sheet and the address holds the choices, so both outlast a reload. */
export function Import() {
  const sheet = useLocation().searchParams.get("sheet");
  const upload = useAction(async (file: File) => {
    const { id } = await api<{ id: string }>(withQuery("/catalog/sheets", { name: file.name }), { body: file });
    navigate(withQuery(IMPORT_PATH, { sheet: id }), { replace: true });
  });
  useEffect(() => {
    const handed = takeHandedSheet();
    if (handed) upload.run(handed);
  }, []);
  return (
    <Page
      title="Import your products"
      lead="Nothing is stored until you have seen how the sheet is read."
      back={backTo()}
    >
      {upload.error && <Failure message={upload.error} />}
      {upload.isBusy && <Loading label="Reading the sheet" />}
      {!upload.isBusy && sheet && <Sheet key={sheet} id={sheet} />}
      {!upload.isBusy && !sheet && (
        <>
          <FileChoice onChoose={upload.run} />
          <OwnShop />
        </>
      )}
    </Page>
  );
}

function FileChoice({ onChoose }: { onChoose(file: File): void }) {
  const [isOver, setOver] = useState(false);
  return (
    <label class={isOver ? "card empty sheet-drop over" : "card empty sheet-drop"}>
      <span class="empty-icon">
        <Icon name="upload" />
      </span>
      <strong>Choose a spreadsheet, or drop it here</strong>
      <span class="muted">
        CSV or xlsx, with a row for each product: its name or SKU and your price. Barcodes, costs and competitors'
        addresses are used if they are there.
      </span>
      <input
        type="file"
        accept=".csv,.tsv,.txt,.xlsx,.xlsm"
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onChange={({ currentTarget: { files } }) => files?.[0] && onChoose(files[0])}
      />
    </label>
  );
}

function OwnShop() {
  const watches = useApi<WatchPage>("/watches?limit=500").data?.watches.filter(({ rows }) => rows > 1) ?? [];
  const [watch, setWatch] = useState("");
  const { run, isBusy, error } = useAction(async () => {
    await api("/catalog/shop", { body: { watch } });
    navigate(productsPath());
  });
  if (!watches.length) return null;
  return (
    <Card title="Or take them from a watch of your own shop">
      <div class="own-shop">
        <Select
          label="Your shop"
          choices={[["", "Choose a watch"], ...watches.map(({ name }) => [name, name] as const)]}
          value={watch}
          onChange={setWatch}
        />
        <Button isBusy={isBusy} disabled={!watch} onClick={() => run()}>
          Use its rows
        </Button>
      </div>
      <p class="hint">
        Your prices then follow your shop by themselves, without costs or minimum prices. They take the place of any
        sheet until that is imported again.
      </p>
      {error && <Failure message={error} />}
    </Card>
  );
}

function Sheet({ id }: { id: string }) {
  const given = useLocation().searchParams;
  const bind = (name: string) => ({
    value: given.get(name) ?? "",
    onChange: (value: string) => setParameters({ [name]: value }),
  });
  const bindSwitch = (name: string) => ({
    value: given.has(name),
    onChange: (isOn: boolean) => setParameters({ [name]: isOn ? "on" : null }),
  });
  const roles = Object.fromEntries(
    [...given].flatMap(([name, role]) => (name.startsWith(COLUMN) ? [[name.slice(COLUMN.length), role]] : [])),
  );
  const reading = { roles, currency: given.get("currency")?.trim() || undefined };
  const path = `/catalog/sheets/${encodeURIComponent(id)}`;
  const preview = usePosted<SheetPreview>(`${path}/preview`, reading);
  const save = useAction(async () => {
    const settings = {
      every: given.get("every") ?? undefined,
      render: given.has("render") || undefined,
      ignoreRobots: given.has("ignoreRobots") || undefined,
    };
    await api(`${path}/import`, { body: { ...reading, ...settings } });
    navigate(productsPath());
  });
  const another = <Button href={IMPORT_PATH}>Choose another file</Button>;
  const { data, error } = preview;
  if (error)
    return <Failure message={error.message} {...(error.status ? { action: another } : { onRetry: preview.reload })} />;
  if (!data) return <Loading label="Reading the sheet" />;
  const { fileName, plan, refusal, currency } = data;
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    save.run();
  };
  return (
    <form class="stack" onSubmit={onSubmit}>
      {refusal && <Failure message={refusal} action={another} />}
      <Findings preview={data} />
      <Card isFlush title={`The columns of ${fileName}`} actions={!refusal && another}>
        {refusal && <p class="card-body hint">If a column is misread, say here what it holds.</p>}
        <Columns preview={data} roles={roles} />
      </Card>
      <section class="card">
        <div class="card-body stack">
          <div class="pairs">
            <Field
              label="Currency of your prices"
              placeholder={currency ?? "GBP"}
              hint={
                currency
                  ? `They are read as ${currency}.`
                  : "The sheet names none. Left empty, it is that of the shops, if they have only one."
              }
              {...bind("currency")}
            />
            {!!plan?.shops.length && <Select label="Check the shops" choices={SCHEDULES} {...bind("every")} />}
          </div>
          {!!plan?.shops.length && (
            <>
              <Checkbox
                label="Render with a browser"
                hint="Slower. For shops that draw their prices with scripts."
                {...bindSwitch("render")}
              />
              <Checkbox
                label="Ignore robots.txt"
                hint="Only with the shops' permission."
                {...bindSwitch("ignoreRobots")}
              />
            </>
          )}
        </div>
        <div class="save-bar">
          {save.error && <Failure message={save.error} />}
          <Button kind="primary" type="submit" isBusy={save.isBusy} disabled={!plan}>
            Import {plan && counted(plan.products, "product")}
          </Button>
        </div>
      </section>
    </form>
  );
}
