import type { WatchDetail } from "../../../server/api/watches.ts";
import { asLines, WatchAlerts } from "../../rules/alert-editor.tsx";
import type { AccessProps } from "../../settings/access-draft.ts";
import { CurrencyField, FollowFields } from "../../settings/reading-fields.tsx";
import { StepFields } from "../../settings/step-fields.tsx";
import { Checkbox, Field, Select } from "../../ui/field.tsx";
import type { Bind, FormProps } from "./draft.ts";

interface Props {
  bind: Bind;
  watch: WatchDetail;
}

const SCHEDULES: [string, string][] = [
  ["15m", "Every 15 minutes"],
  ["30m", "Every 30 minutes"],
  ["1h", "Every hour"],
  ["3h", "Every 3 hours"],
  ["6h", "Every 6 hours"],
  ["12h", "Every 12 hours"],
  ["1d", "Every day"],
  ["1w", "Every week"],
  ["cron", "At set times"],
];

const SOURCES = [
  ["catalogue", "Its catalogue, where it has one"],
  ["pages", "Each product's page"],
] as const;

export function GeneralFields({
  bind,
  watch: {
    settings: { every = "cron" },
  },
}: Props) {
  const own: [string, string][] = SCHEDULES.some(([one]) => one === every) ? [] : [[every, `Every ${every}`]];
  return (
    <div class="pairs">
      <Field label="Name" required {...bind("name")} />
      <Field label="Tags" placeholder="kitchen, gifts" {...bind("tags")} />
      <Select label="Schedule" choices={[...own, ...SCHEDULES]} {...bind("every")} />
      {bind("every").value === "cron" && (
        <>
          <span />
          <Field label="Times" required hint="As in cron: 30 7 * * 1-5 is 07:30 on weekdays." {...bind("cron")} />
          <Field label="Time zone" required {...bind("timezone")} />
        </>
      )}
    </div>
  );
}

export function AlertFields({ bind, watch: { name, fields, pages } }: Props) {
  const tags = bind("tags").value.split(/[,\s]/).filter(Boolean);
  return (
    <WatchAlerts
      {...{ name, fields, tags }}
      when={asLines(bind("when"))}
      notify={bind("notify")}
      hasShops={pages > 1}
    />
  );
}

export function ReadingFields({ bind, watch: { kind }, setup, access }: FormProps & { access: AccessProps }) {
  return (
    <>
      <div class="pairs">
        <Field label="Pause between requests" required {...bind("delay")} />
        {kind !== "offers" && <Field label="Most pages to read" {...bind("maxPages")} />}
        {kind === "rows" && (
          <Field
            label="Address of further pages"
            placeholder="?page={n}"
            hint="Only where no link leads to them."
            {...bind("pageTemplate")}
          />
        )}
        {kind === "rows" && bind("render").value && <Field label="Most times to load more" {...bind("maxLoads")} />}
        {kind === "shop" && <Select label="Read from" choices={SOURCES} {...bind("source")} />}
        <CurrencyField {...access} />
        <Field label="Keep archived pages for" placeholder="For ever, or as in 90d" {...bind("keep")} />
      </div>
      {kind === "shop" && (
        <Field
          label="Only pages like"
          lines={2}
          placeholder="/products/*"
          hint="One pattern a line."
          {...bind("match")}
        />
      )}
      <StepFields {...access} />
      {setup.isList && kind === "rows" && <FollowFields {...access} />}
      {kind === "rows" && (
        <Checkbox
          label="Report only new rows"
          hint="For a feed, where old rows drop off the end."
          {...bind("newOnly")}
        />
      )}
    </>
  );
}
