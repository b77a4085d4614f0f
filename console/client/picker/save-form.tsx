import { useState } from "preact/hooks";
import type { StepView } from "../../server/picking/draft.ts";
import type { OpenedToAdd } from "../../server/picking/routes.ts";
import { api, useAction } from "../services/api.ts";
import { navigate, watchPath } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { type Choices, Field, Select } from "../ui/field.tsx";
import { Failure } from "../ui/states.tsx";

const SCHEDULES: Choices = [
  ["15m", "Every 15 minutes"],
  ["1h", "Every hour"],
  ["6h", "Every 6 hours"],
  ["1d", "Every day"],
  ["1w", "Every week"],
];

const [BELOW, OWN_RULE, ADDRESS] = ["?below", "?rule", "?address"];

/** The rules that fit the columns. */
function rulesFor({ kind, columns }: StepView, isShop: boolean): { choices: Choices; price: string | undefined } {
  const prices = columns.filter(({ type }) => type === "money").map(({ name }) => name);
  const price = isShop || prices.includes("price") ? "price" : prices[0];
  const hasStock = isShop || kind === "offers" || columns.some(({ name }) => /stock|availab/i.test(name));
  const all: [unknown, string, string][] = [
    [true, "", "No alert"],
    [price, `${price} down`, "The price drops"],
    [price, `${price} down 10%`, "The price drops by 10%"],
    [price, BELOW, "The price is below…"],
    [hasStock, "back in stock", "It is back in stock"],
    [isShop || kind === "listing" || kind === "data", "new", isShop ? "A product is new" : "A row is new"],
    [true, "any change", "Anything changes"],
    [true, OWN_RULE, "A rule of my own…"],
  ];
  return { price, choices: all.flatMap(([fits, rule, text]) => (fits ? [[rule, text] as const] : [])) };
}

interface SaveProps {
  opened: OpenedToAdd;
  view: StepView;
  isShop: boolean;
  /** A step is on its way, so what is shown is about to change. */
  isHeld: boolean;
}

export function SaveForm({ opened, view, isShop, isHeld }: SaveProps) {
  const { id, names, channels } = opened;
  const usual = channels.find(({ isDefault }) => isDefault) ?? channels[0];
  const [form, setForm] = useState<Record<string, string>>({ rule: "", channel: usual?.name ?? ADDRESS });
  const bound = (part: string, otherwise = "") => ({
    value: form[part] ?? otherwise,
    onChange: (value: string) => setForm((old) => ({ ...old, [part]: value })),
  });
  const [name, every] = [bound("name", isShop ? names.shop : names.page), bound("every", isShop ? "1d" : "6h")];
  const { choices, price } = rulesFor(view, isShop);
  const rule = choices.find(([one]) => one === form.rule)?.[0] ?? "";
  const save = useAction(async () => {
    const when = rule === BELOW ? `${price} below ${form.amount}` : rule === OWN_RULE ? form.own : rule;
    const settings = {
      every: every.value,
      ...(rule && { when: [when], notify: [form.channel === ADDRESS ? form.address?.trim() : form.channel] }),
      ...(isShop && { sitemap: true, match: form.match?.trim() ? [form.match.trim()] : undefined }),
    };
    const body = { step: view.step, name: name.value, settings };
    navigate(watchPath((await api<{ name: string }>(`/picking/drafts/${id}/watch`, { body })).name));
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!isHeld) save.run();
  };
  return (
    <form class="card save-form" aria-label="Save the watch" onSubmit={submit}>
      {save.error && <Failure message={save.error} />}
      <div class="save-fields">
        <Field label="Name" required {...name} />
        {isShop && <Field label="Only paths like" placeholder="/products/*" {...bound("match")} />}
        <Select label="Check" choices={SCHEDULES} {...every} />
        <Select label="Alert me when" choices={choices} {...bound("rule")} value={rule} />
        {rule === BELOW && <Field label="Amount" required placeholder="20" {...bound("amount")} />}
        {rule === OWN_RULE && <Field label="Rule" required placeholder="new if name contains red" {...bound("own")} />}
        {rule && channels.length > 0 && (
          <Select
            label="Through"
            choices={[...channels.map((one) => [one.name, one.name] as const), [ADDRESS, "An address…"]]}
            {...bound("channel")}
          />
        )}
        {rule && form.channel === ADDRESS && (
          <Field label="Send it to" required placeholder="ntfy:topic, webhook:URL" {...bound("address")} />
        )}
        <Button kind="primary" type="submit" icon="check" isBusy={save.isBusy} disabled={!isShop && !view.total}>
          {isShop ? (save.isBusy ? "Looking for the products" : "Watch the shop") : "Start watching"}
        </Button>
      </div>
    </form>
  );
}
