import { useState } from "preact/hooks";
import type { CatalogEdit, ShownCatalog } from "../../../shared/app/use-cases/catalog.ts";
import { CatalogAlerts } from "../rules/alert-editor.tsx";
import { ChannelChoice } from "../rules/audience.tsx";
import { api, refreshAll, useAction, useApi } from "../services/api.ts";
import { counted } from "../services/format.ts";
import { navigate, useUnsaved } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Field, Select } from "../ui/field.tsx";
import { Removal, SaveBar, Section } from "../ui/form.tsx";
import { Card, Page } from "../ui/page.tsx";
import { Await, Empty } from "../ui/states.tsx";
import { toast } from "../ui/toast.tsx";
import { IMPORT_PATH } from "./hand-over.ts";
import { cronOf, DAYS, OTHER_TIMES, type ReportTimes, timesOf } from "./report-times.ts";
import { backTo, productsPath } from "./scope.ts";

interface Draft extends Pick<ShownCatalog, "when" | "notify" | "paused">, ReportTimes {
  currency: string;
  tax: string;
  rates: string;
  ownRates: string;
  hasReport: boolean;
  timezone: string;
  reportTo: string[];
}

const TAXES = [
  ["", "As most shops' prices"],
  ["with", "With tax"],
  ["without", "Without tax"],
] as const;

const RATES = [
  ["", "Leave them out"],
  ["ecb", "Convert at the ECB's daily rates"],
  ["own", "Convert at your own rates"],
] as const;

function draftOf({ when, notify, paused, currency, tax, rates, report }: ShownCatalog): Draft {
  const isOwn = !!rates && rates !== "ecb";
  return {
    ...{ when, notify, paused, currency: currency ?? "", tax: tax ?? "" },
    ...{ rates: isOwn ? "own" : (rates ?? ""), ownRates: isOwn ? rates : "" },
    ...{ hasReport: !!report, ...timesOf(report?.cron), reportTo: report?.channels ?? [] },
    timezone: report?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

function editOf(draft: Draft): Record<keyof CatalogEdit, unknown> {
  const { when, notify, paused, currency, tax, timezone } = draft;
  const report = draft.hasReport ? { cron: cronOf(draft), timezone, notify: draft.reportTo } : null;
  const rates = draft.rates === "own" ? draft.ownRates : draft.rates || null;
  return { when, notify, paused, currency: currency.trim() || null, tax: tax || null, rates, report };
}

async function remove(): Promise<void> {
  await api("/catalog", { method: "DELETE" });
  navigate(productsPath(), { isSaved: true });
  offerUndo("Removed your products.", false);
}

/** What stands in the way may be put right, so a refusal keeps the offer. */
const offerUndo = (text: string, isBad: boolean): boolean =>
  toast(text, isBad, () =>
    api("/catalog/restore", { body: {} }).then(refreshAll, ({ message }: Error) => offerUndo(message, true)),
  );

/** Only what the form changed, so that what someone else has changed meanwhile stands. */
function changesOf(before: Draft, after: Draft): object {
  const old: Record<string, unknown> = editOf(before);
  return Object.fromEntries(
    Object.entries(editOf(after)).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name])),
  );
}

export function CatalogSettings() {
  const loaded = useApi<{ catalog: ShownCatalog | null }>("/catalog");
  const start = (
    <Button kind="primary" href={IMPORT_PATH}>
      Import your products
    </Button>
  );
  return (
    <Page title="Rules and settings" lead="For your products, across all shops." back={backTo()}>
      <Await of={loaded}>
        {({ catalog }) =>
          catalog ? (
            <Form catalog={catalog} />
          ) : (
            <Card>
              <Empty icon="compare" title="You have no products yet" action={start}>
                Rules across shops compare their prices with yours.
              </Empty>
            </Card>
          )
        }
      </Await>
    </Page>
  );
}

function Form({ catalog: first }: { catalog: ShownCatalog }) {
  const [catalog, setCatalog] = useState(first);
  const [typed, setTyped] = useState<Partial<Draft>>({});
  const saved = draftOf(catalog);
  const draft = { ...saved, ...typed };
  const bind = <Name extends keyof Draft>(name: Name) => ({
    value: draft[name],
    onChange: (value: Draft[Name]) => setTyped((old) => ({ ...old, [name]: value })),
  });
  const body = changesOf(saved, draft);
  const isChanged = Object.keys(body).length > 0;
  useUnsaved(isChanged);
  const save = useAction(async () => {
    if (draft.hasReport && !draft.reportTo.length && !catalog.report?.places.length)
      throw new Error("Tick a channel for the report.");
    setCatalog((await api<{ catalog: ShownCatalog }>("/catalog", { method: "PATCH", body })).catalog);
    setTyped({});
    toast("Saved.");
  });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    save.run();
  };
  return (
    <>
      <form class="card" onSubmit={onSubmit}>
        <Section title="Alerts" lead="Each rule fires once, and again only after it has been false.">
          {saved.paused && (
            <Checkbox label="Paused" hint="No alert or report is sent while this is ticked." {...bind("paused")} />
          )}
          <CatalogAlerts when={bind("when")} notify={bind("notify")} />
        </Section>
        <Section title="Report" lead="Where you stand, with the products that are undercut. Mail carries the workbook.">
          <Checkbox label="Send a report" {...bind("hasReport")} />
          {draft.hasReport && (
            <>
              <div class="pairs">
                <Select label="Send it" choices={DAYS} {...bind("days")} />
                {draft.days === OTHER_TIMES ? (
                  <Field label="Times" required hint="As in cron: 0 8,16 * * * is 08:00 and 16:00." {...bind("cron")} />
                ) : (
                  <Field label="Time of day" type="time" required {...bind("at")} />
                )}
                <Field label="Time zone" required {...bind("timezone")} />
              </div>
              <ChannelChoice legend="Send the report to" {...bind("reportTo")} />
            </>
          )}
        </Section>
        <Section title="Your prices" lead={sourceText(catalog)}>
          <div class="pairs">
            <Field
              label="Currency"
              placeholder="As the shops'"
              hint="What a bare number or $ means."
              {...bind("currency")}
            />
            <Select label="Tax" choices={TAXES} hint="A price that differs in tax is left out." {...bind("tax")} />
            <Select label="Prices in other currencies" choices={RATES} {...bind("rates")} />
          </div>
          {draft.rates === "own" && (
            <Field
              label="Your rates"
              required
              lines={4}
              placeholder={"EUR 1\nGBP 0.85"}
              hint="A line for each currency, with what one unit of yours buys, and yours with 1. Or the address of such a list."
              {...bind("ownRates")}
            />
          )}
        </Section>
        <SaveBar {...{ isChanged, save }} onDiscard={() => setTyped({})} />
      </form>
      <Removal
        title="Remove your products"
        hint="Their rules and your answers on matches go with them. The shops' watches go on."
        confirm="Delete them"
        remove={remove}
      />
    </>
  );
}

const sourceText = ({ source }: ShownCatalog): string =>
  "products" in source
    ? `${counted(source.products, "product")} from a sheet. Import it again to change them.`
    : `The rows of ${source.watch ?? "a watch that was removed"}.`;
