import type { ComponentChildren } from "preact";
import type { ListedChannel } from "../../../../shared/app/channels.ts";
import type { WatchDetail } from "../../../server/api/watches.ts";
import { useApi } from "../../services/api.ts";
import type { AccessProps } from "../../settings/access-draft.ts";
import { CurrencyField, FollowFields } from "../../settings/reading-fields.tsx";
import { StepFields } from "../../settings/step-fields.tsx";
import { Button } from "../../ui/button.tsx";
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

export function AlertFields({ bind, watch: { roles, fields, settings } }: Props) {
  const when = bind("when");
  const named = useApi<{ channels: ListedChannel[] }>("/channels").data?.channels.filter(({ name }) => name) ?? [];
  const isPriced = fields.some(({ name, type }) => name === roles.figure && type === "money");
  const rules = [
    isPriced ? [`${roles.figure} down 10%`, "lowest price"] : [],
    roles.stock ? "back in stock" : [],
    "new",
    "removed",
  ];
  const unused = rules.flat().filter((rule) => !when.value.split("\n").includes(rule));
  const channels = [...new Set([...named.map(({ name }) => name ?? ""), ...(settings.notify ?? [])])];
  const hint = (
    <>
      One rule a line, such as <code>price below 20</code>. With none, every change is sent to the channels that are
      ticked below.
    </>
  );
  return (
    <>
      <Field label="Rules" lines={3} hint={hint} {...when} />
      <div class="cluster">
        {unused.map((rule) => (
          <Button
            key={rule}
            isSmall
            icon="plus"
            label={`Add the rule ${rule}`}
            onClick={() => when.onChange(`${when.value.trim()}\n${rule}`.trim())}
          >
            {rule}
          </Button>
        ))}
      </div>
      <Several
        legend="Send to"
        all={channels}
        hintOf={(one) => named.find(({ name }) => name === one)?.address}
        {...bind("notify")}
      >
        {!bind("notify").value.length &&
          !when.value.trim() &&
          !named.some(({ all, tags }) => all || tags.some((tag) => settings.tag?.includes(tag))) && (
            <p class="hint">Nobody is told of this watch's changes.</p>
          )}
        <a class="more" href="/alerts">
          {channels.length ? "Manage channels" : "Add a channel first"}
        </a>
      </Several>
    </>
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

interface SeveralProps {
  legend: string;
  all: string[];
  value: string[];
  hintOf?(item: string): string | undefined;
  onChange(value: string[]): void;
  children?: ComponentChildren;
}

const Several = ({ legend, all, value, hintOf, onChange, children }: SeveralProps) => (
  <fieldset class="several">
    <legend>{legend}</legend>
    {all.map((item) => (
      <Checkbox
        key={item}
        label={item}
        hint={hintOf?.(item)}
        value={value.includes(item)}
        onChange={(isOn) => onChange(isOn ? [...value, item] : value.filter((one) => one !== item))}
      />
    ))}
    {children}
  </fieldset>
);
