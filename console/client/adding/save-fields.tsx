import { useState } from "preact/hooks";
import type { TypedSettings } from "../../../shared/app/settings.ts";
import type { OpenedToAdd } from "../../server/picking/add-routes.ts";
import type { StepView } from "../../server/picking/draft.ts";
import { ChannelDrawer } from "../channels/channel-drawer.tsx";
import { asLines } from "../rules/alert-editor.tsx";
import { NewWatchAlerts } from "../rules/new-watch-alerts.tsx";
import { accessDraftOf, accessSettingsOf, linesOf } from "../settings/access-draft.ts";
import { filledIn } from "../settings/named-values.ts";
import { Button } from "../ui/button.tsx";
import { type Choices, Field, Select } from "../ui/field.tsx";
import type { Following } from "./options.tsx";

/** What was typed or chosen. A field that was left alone is absent. */
export type Form = Record<string, string | undefined>;

/** All that the settings of a new watch follow from. */
export interface Filling {
  opened: OpenedToAdd;
  view: StepView;
  form: Form;
  following: Following;
  isShop: boolean;
  setForm(changes: Form): void;
}

const SCHEDULES: Choices = [
  ["15m", "Every 15 minutes"],
  ["1h", "Every hour"],
  ["6h", "Every 6 hours"],
  ["1d", "Every day"],
  ["1w", "Every week"],
];

const ADDRESS = "?address";
const BUILT = "own";

interface Rule {
  /** By this it stays chosen when its column is renamed. */
  id: string;
  text: string;
  /** One rule a line. */
  when: string;
}

const readsOffers = ({ isShop, following }: Filling): boolean =>
  isShop || (!!following.follow && !filledIn(following.followExamples ?? "").trim());

/** The rules that fit the columns. */
function rulesFor(filling: Filling): Rule[] {
  const [{ isShop, form }, { kind, columns }, hasOffers] = [filling, filling.view, readsOffers(filling)];
  const prices = columns.filter(({ type }) => type === "money").map(({ name }) => name);
  const price = hasOffers || prices.includes("price") ? "price" : prices[0];
  const hasStock = hasOffers || kind === "offers" || columns.some(({ name }) => /stock|availab/i.test(name));
  const isList = isShop || kind === "listing" || kind === "data";
  const all: [fits: unknown, id: string, text: string, when: string][] = [
    [true, "", "No alert", ""],
    [price, "down", "The price drops", `${price} down`],
    [price, "far-down", "The price drops by 10%", `${price} down 10%`],
    [price, "below", "The price is below…", `${price} below ${form.amount}`],
    [hasStock, "stock", "It is back in stock", "back in stock"],
    [isList, "new", isShop ? "A product is new" : "A row is new", "new"],
    [true, "any", "Anything changes", "any change"],
    [true, BUILT, "Build my own rules…", form.own ?? (price ? `${price} down` : "any change")],
  ];
  return all.flatMap(([fits, id, text, when]) => (fits ? { id, text, when } : []));
}

/** Undefined if the one that was chosen no longer fits. Whoever has set up a channel is taken to want an alert. */
export function ruleOf(filling: Filling): Rule | undefined {
  const { form, opened } = filling;
  const wanted = form.rule !== undefined ? [form.rule] : opened.channels.length ? ["down", "any"] : [""];
  return rulesFor(filling).find(({ id }) => wanted.includes(id));
}

export const freeNameOf = ({ opened: { names }, isShop }: Filling): string => (isShop ? names.shop : names.page);

const everyOf = ({ form, isShop }: Filling): string => form.every ?? (isShop ? "1d" : "6h");

const channelOf = ({ form, opened: { channels } }: Filling): string =>
  form.channel ?? (channels.find(({ isDefault }) => isDefault) ?? channels[0])?.name ?? ADDRESS;

/** The settings that say how far to read. */
function reachOf({ view: { pagesNeeded, hasScriptPager }, isShop, form, following }: Filling): TypedSettings {
  if (isShop) return { sitemap: true, match: form.match?.trim() ? [form.match.trim()] : undefined };
  const { follow, followExample, followEvery, maxFollow } = accessSettingsOf({ ...accessDraftOf(), ...following });
  return {
    ...{ follow, followExample, followEvery, maxFollow },
    maxPages: pagesNeeded && Number(form.maxPages ?? pagesNeeded),
    pageTemplate: (hasScriptPager && form.pageTemplate?.trim()) || undefined,
  };
}

/** Who is to be told, one a line. Built rules have channels of their own. */
function notifiedOf(filling: Filling): string {
  const [{ form }, rule, channel] = [filling, ruleOf(filling)?.id, channelOf(filling)];
  if (rule === BUILT) return form.notify ?? (channel === ADDRESS ? "" : channel);
  return !rule ? "" : channel === ADDRESS ? (form.address ?? "") : channel;
}

export const settingsOf = (filling: Filling): TypedSettings => ({
  every: everyOf(filling),
  when: linesOf(ruleOf(filling)?.when ?? ""),
  notify: linesOf(notifiedOf(filling)),
  ...reachOf(filling),
});

const binding =
  ({ form, setForm }: Filling) =>
  (part: string, otherwise = "") => ({
    value: form[part] ?? otherwise,
    onChange: (value: string) => setForm({ [part]: value }),
  });

export function WatchFields(filling: Filling) {
  const [{ view, isShop }, bound] = [filling, binding(filling)];
  return (
    <>
      <Field label="Name" required {...bound("name", freeNameOf(filling))} />
      {isShop && <Field label="Only paths like" placeholder="/products/*" {...bound("match")} />}
      {!isShop && view.pagesNeeded && (
        <Field label="Most pages to read" required {...bound("maxPages", String(view.pagesNeeded))} />
      )}
      {!isShop && view.hasScriptPager && (
        <Field label="Address of further pages" placeholder="?page={n}" {...bound("pageTemplate")} />
      )}
      <Select label="Check" choices={SCHEDULES} {...bound("every", everyOf(filling))} />
    </>
  );
}

export function AlertFields(filling: Filling) {
  const { id: rule = "", when = "" } = ruleOf(filling) ?? {};
  const bound = binding(filling);
  const choices = rulesFor(filling).map(({ id, text }) => [id, text] as const);
  return (
    <>
      <Select label="Alert me when" choices={choices} {...bound("rule")} value={rule} />
      {rule === "below" && <Field label="Amount" required placeholder="20" {...bound("amount")} />}
      {rule && rule !== BUILT && <ChannelFields {...filling} />}
      <NewWatchAlerts
        isBuilt={rule === BUILT}
        hasOffers={readsOffers(filling)}
        columns={filling.isShop ? [] : filling.view.columns}
        when={asLines({ ...bound("own"), value: when })}
        notify={asLines({ ...bound("notify"), value: notifiedOf(filling) })}
      />
    </>
  );
}

function ChannelFields(filling: Filling) {
  const [channel, bound] = [channelOf(filling), binding(filling)];
  const [isAdding, setAdding] = useState(false);
  const names = new Set([...filling.opened.channels.map(({ name }) => name), channel, ADDRESS]);
  const choices = [...names].map((name) => [name, name === ADDRESS ? "An address…" : name] as const);
  const take = (added: string): void => filling.setForm({ channel: added, address: undefined });
  const isUnchosen = channel === ADDRESS && !filling.form.channel;
  return (
    <>
      {choices.length > 1 && <Select label="Through" choices={choices} {...bound("channel", channel)} />}
      {isUnchosen && (
        <>
          <Button icon="plus" onClick={() => setAdding(true)}>
            Add a channel
          </Button>
          <Button kind="quiet" onClick={() => filling.setForm({ channel: ADDRESS })}>
            Type an address
          </Button>
        </>
      )}
      {channel === ADDRESS && !isUnchosen && (
        <>
          <Field label="Send it to" required placeholder="ntfy:topic, webhook:URL" {...bound("address")} />
          <Button icon="plus" onClick={() => setAdding(true)}>
            Or add a channel
          </Button>
        </>
      )}
      {isAdding && <ChannelDrawer onSaved={take} onClose={() => setAdding(false)} />}
    </>
  );
}
