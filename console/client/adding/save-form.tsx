import type { OpenedToAdd } from "../../server/picking/add-routes.ts";
import type { Picking } from "../picker/use-picking.ts";
import { type ActionState, api, useAction } from "../services/api.ts";
import { navigate, watchPath } from "../services/router.ts";
import { accessDraftOf, accessSettingsOf } from "../settings/access-draft.ts";
import { Button } from "../ui/button.tsx";
import { Failure } from "../ui/states.tsx";
import { toast } from "../ui/toast.tsx";
import { isEmptyList, isOfWall } from "./findings.tsx";
import { SITE_FAILED } from "./opening.tsx";
import { AlertFields, type Filling, freeNameOf, ruleOf, settingsOf, WatchFields } from "./save-fields.tsx";
import type { Opening } from "./use-opening.ts";

interface SaveProps extends Filling {
  opening: Opening;
  picking: Picking;
  onLeaveShop(): void;
  onFollow(): void;
}

/** What has been changed since the page was opened, and so is not what its rows were read with. */
function changedSince(
  { text, access }: Opening,
  { url, settings, hasCookies }: OpenedToAdd,
): "address" | "options" | undefined {
  if (text.trim() !== url) return "address";
  const [now, then] = [access, accessDraftOf(settings)].map((draft) => JSON.stringify(accessSettingsOf(draft)));
  return now !== then || (access.cookies && !hasCookies) ? "options" : undefined;
}

const CHANGED = {
  address: "The address was changed, and these rows are still from the old one.",
  options: "The options were changed, and these rows were read without them.",
};

async function saveWatch({ opening, picking, ...given }: SaveProps): Promise<void> {
  const changed = changedSince(opening, given.opened);
  if (changed) throw new Error(CHANGED[changed]);
  const filling = { ...given, view: await picking.settled() };
  if (!ruleOf(filling)) {
    filling.setForm({ rule: "" });
    throw new Error("The alert that you chose does not fit these columns. Choose another, or save again without one.");
  }
  const { opened, view, form } = filling;
  const body = { step: view.step, name: form.name ?? freeNameOf(filling), settings: settingsOf(filling) };
  const saved = await api<{ name: string; warning?: string }>(`/picking/drafts/${opened.id}/watch`, { body });
  navigate(watchPath(saved.name), { isSaved: true });
  if (saved.warning) toast(saved.warning, true);
}

function SaveFailure({ save: { error = "", fault, clear }, ...props }: SaveProps & { save: ActionState<[]> }) {
  const { opened, opening, form, following, isShop, setForm } = props;
  const [changed, freeName] = [changedSince(opening, opened), freeNameOf(props)];
  const isTaken = fault?.remedy === "edit-or-remove";
  const all: [fits: unknown, text: string, act: () => void][] = [
    [changed === "address", "Open the new address", () => opening.open()],
    [changed === "options", "Open it with them", () => opening.open()],
    [changed === "options", "Take them back", () => opening.show(opened)],
    [isTaken && (form.name ?? freeName) !== freeName, `Call it ${freeName}`, () => setForm({ name: freeName })],
    [isShop && fault?.status === SITE_FAILED, "Watch this page instead", props.onLeaveShop],
    [following.follow && fault?.status && !isTaken, "Change following", props.onFollow],
  ];
  const mending = (act: () => void) => (): void => {
    clear();
    act();
  };
  const buttons = all
    .filter(([fits]) => fits)
    .map(([, text, act]) => (
      <Button key={text} onClick={mending(act)}>
        {text}
      </Button>
    ));
  return <Failure message={error} action={buttons.length > 0 && <div class="cluster remedies">{buttons}</div>} />;
}

export function SaveForm(props: SaveProps) {
  const { opened, view, picking, isShop } = props;
  const save = useAction(() => saveWatch(props));
  const submit = (event: Event): void => {
    event.preventDefault();
    save.run();
  };
  const hasRows = (view.total > 0 && !isOfWall(opened, view)) || isEmptyList(opened, view);
  const maySave = isShop || hasRows || picking.isBusy;
  return (
    <form class="card save-form" aria-label="Save the watch" onSubmit={submit}>
      {save.error && <SaveFailure save={save} {...props} />}
      <div class="save-fields">
        <WatchFields {...props} />
        <AlertFields {...props} />
        <Button kind="primary" type="submit" icon="check" isBusy={save.isBusy} disabled={!maySave}>
          {isShop ? (save.isBusy ? "Looking for the products" : "Watch the shop") : "Start watching"}
        </Button>
      </div>
    </form>
  );
}
