import type { TypedSettings } from "../../../shared/app/settings.ts";
import type { OpenedToAdd } from "../../server/picking/add-routes.ts";
import type { StepView } from "../../server/picking/draft.ts";
import type { Picking } from "../picker/use-picking.ts";
import { asLines } from "../rules/alert-editor.tsx";
import { NewWatchAlerts } from "../rules/new-watch-alerts.tsx";
import { api, useAction } from "../services/api.ts";
import { navigate, watchPath } from "../services/router.ts";
import { accessDraftOf, accessSettingsOf } from "../settings/access-draft.ts";
import { Button } from "../ui/button.tsx";
import { type Choices, Field, Select } from "../ui/field.tsx";
import { Failure } from "../ui/states.tsx";
import { SITE_FAILED } from "./opening.tsx";
import type { Following } from "./options.tsx";
import type { Opening } from "./use-opening.ts";

const SCHEDULES: Choices = [
  ["15m", "Every 15 minutes"],
  ["1h", "Every hour"],
  ["6h", "Every 6 hours"],
  ["1d", "Every day"],
  ["1w", "Every week"],
];

const ADDRESS = "?address";

/** What was typed or chosen. A field that was left alone is absent. */
export type Form = Record<string, string | undefined>;

/** The rules that fit the columns. Each has an id, so that it stays chosen when its column is renamed. */
function rulesFor(
  { kind, columns }: StepView,
  { isShop, hasOffers }: { isShop: boolean; hasOffers: boolean },
  form: Form,
): { id: string; text: string; when: string }[] {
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
    [true, "own", "Build my own rules…", form.own ?? (price ? `${price} down` : "any change")],
  ];
  return all.flatMap(([fits, id, text, when]) => (fits ? { id, text, when } : []));
}

/** The settings that say how far to read. */
function reachOf({ pagesNeeded, hasScriptPager }: StepView, isShop: boolean, form: Form): TypedSettings {
  if (isShop) return { sitemap: true, match: form.match?.trim() ? [form.match.trim()] : undefined };
  return {
    maxPages: pagesNeeded && Number(form.maxPages ?? pagesNeeded),
    pageTemplate: (hasScriptPager && form.pageTemplate?.trim()) || undefined,
  };
}

function followingOf(following: Following): TypedSettings {
  const { follow, followExample, followEvery, maxFollow } = accessSettingsOf({ ...accessDraftOf(), ...following });
  return { follow, followExample, followEvery, maxFollow };
}

/** Whether the options have been changed since the page was opened with them. */
const hasOtherOptions = ({ access }: Opening, { settings, hasCookies }: OpenedToAdd): boolean =>
  JSON.stringify(accessSettingsOf(access)) !== JSON.stringify(accessSettingsOf(accessDraftOf(settings))) ||
  (!!access.cookies && !hasCookies);

interface SaveProps {
  opened: OpenedToAdd;
  opening: Opening;
  picking: Picking;
  form: Form;
  following: Following;
  isShop: boolean;
  setForm(changes: Form): void;
  onLeaveShop(): void;
  onFollow(): void;
}

export function SaveForm(props: SaveProps) {
  const { opened, opening, picking, form, following, isShop, setForm, onLeaveShop, onFollow } = props;
  const hasOffers = isShop || (!!following.follow && !following.followExamples?.trim());
  const { id, names, channels } = opened;
  const { view } = picking;
  const bound = (part: string, otherwise = "") => ({
    value: form[part] ?? otherwise,
    onChange: (value: string) => setForm({ [part]: value }),
  });
  const freeName = isShop ? names.shop : names.page;
  const [name, every] = [bound("name", freeName), bound("every", isShop ? "1d" : "6h")];
  const channel = bound("channel", (channels.find(({ isDefault }) => isDefault) ?? channels[0])?.name ?? ADDRESS);
  const choices = rulesFor(view, { isShop, hasOffers }, form).map((one) => [one.id, one.text] as const);
  // Whoever has set up a channel wants to be told.
  const ruleAmong = (ids: string[]): string =>
    form.rule ?? (channels.length ? (ids.includes("down") ? "down" : "any") : "");
  const rule = choices.find(([one]) => one === ruleAmong(choices.map(([id]) => id)))?.[0] ?? "";
  const isBuilt = rule === "own";
  const through = channel.value === ADDRESS ? (form.address?.trim() ?? "") : channel.value;
  const chosen = rulesFor(view, { isShop, hasOffers }, form).find((one) => one.id === rule)?.when;
  const notify = asLines(
    isBuilt ? bound("notify", channel.value === ADDRESS ? "" : through) : { ...channel, value: rule && through },
  );
  const isUnopened = opening.text.trim() !== opened.url;
  const isOutdated = !isUnopened && hasOtherOptions(opening, opened);
  const save = useAction(async () => {
    if (isUnopened) throw new Error("The address was changed, and these rows are still from the old one.");
    if (isOutdated) throw new Error("The options were changed, and these rows were read without them.");
    const last = await picking.settled();
    const rules = rulesFor(last, { isShop, hasOffers }, form);
    const when = rules.find((one) => one.id === ruleAmong(rules.map(({ id }) => id)))?.when;
    if (when === undefined) {
      bound("rule").onChange("");
      throw new Error(
        "The alert that you chose does not fit these columns. Choose another, or save again without one.",
      );
    }
    const settings = {
      every: every.value,
      ...((when || isBuilt) && { when: when.split("\n").filter(Boolean), notify: isBuilt ? notify.value : [through] }),
      ...reachOf(last, isShop, form),
      ...followingOf(following),
    };
    const body = { step: last.step, name: name.value, settings };
    const saved = await api<{ name: string }>(`/picking/drafts/${id}/watch`, { body });
    navigate(watchPath(saved.name), { isSaved: true });
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    save.run();
  };
  const remedies: [fits: unknown, text: string, act: () => void][] = [
    [isUnopened, "Open the new address", () => opening.open()],
    [isOutdated, "Open it with them", () => opening.open()],
    [isOutdated, "Take them back", () => opening.show(opened)],
    [
      save.fault?.remedy === "edit-or-remove" && name.value !== freeName,
      `Call it ${freeName}`,
      () => name.onChange(freeName),
    ],
    [isShop && save.fault?.status === SITE_FAILED, "Watch this page instead", onLeaveShop],
    [following.follow && save.fault?.status && save.fault.remedy !== "edit-or-remove", "Change following", onFollow],
  ];
  const buttons = remedies
    .filter(([fits]) => fits)
    .map(([, text, act]) => (
      <Button
        key={text}
        onClick={() => {
          save.clear();
          act();
        }}
      >
        {text}
      </Button>
    ));
  return (
    <form class="card save-form" aria-label="Save the watch" onSubmit={submit}>
      {save.error && (
        <Failure message={save.error} action={buttons.length > 0 && <div class="cluster remedies">{buttons}</div>} />
      )}
      <div class="save-fields">
        <Field label="Name" required {...name} />
        {isShop && <Field label="Only paths like" placeholder="/products/*" {...bound("match")} />}
        {!isShop && view.pagesNeeded && (
          <Field label="Most pages to read" required {...bound("maxPages", String(view.pagesNeeded))} />
        )}
        {!isShop && view.hasScriptPager && (
          <Field label="Address of further pages" placeholder="?page={n}" {...bound("pageTemplate")} />
        )}
        <Select label="Check" choices={SCHEDULES} {...every} />
        <Select label="Alert me when" choices={choices} {...bound("rule")} value={rule} />
        {rule === "below" && <Field label="Amount" required placeholder="20" {...bound("amount")} />}
        {rule && !isBuilt && channels.length > 0 && (
          <Select
            label="Through"
            choices={[...channels.map((one) => [one.name, one.name] as const), [ADDRESS, "An address…"]]}
            {...channel}
          />
        )}
        {rule && !isBuilt && channel.value === ADDRESS && (
          <Field label="Send it to" required placeholder="ntfy:topic, webhook:URL" {...bound("address")} />
        )}
        <NewWatchAlerts
          {...{ isBuilt, hasOffers, notify }}
          columns={isShop ? [] : view.columns}
          when={asLines({ ...bound("own"), value: chosen ?? "" })}
        />
        <Button
          kind="primary"
          type="submit"
          icon="check"
          isBusy={save.isBusy}
          disabled={!isShop && !view.total && !picking.isBusy}
        >
          {isShop ? (save.isBusy ? "Looking for the products" : "Watch the shop") : "Start watching"}
        </Button>
      </div>
    </form>
  );
}
