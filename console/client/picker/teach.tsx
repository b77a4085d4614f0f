import type { Opened } from "../../server/picking/open-pages.ts";
import { api, useAction } from "../services/api.ts";
import { mayDiscard, useUnsaved } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { OutsideLink } from "../ui/outside-link.tsx";
import { Empty, Failure } from "../ui/states.tsx";
import { useKeptWork } from "./kept-work.ts";
import { usePicking } from "./use-picking.ts";
import { Workbench } from "./workbench.tsx";

interface MendProps {
  opened: Opened;
  onSaved(version: number): void;
  onCancel(): void;
}

/** The picker, on a watch's page as it is now and with the watch's own columns. */
export function Teach({ opened, onSaved, onCancel }: MendProps) {
  const picking = usePicking(opened, true);
  const { view, act } = picking;
  useKeptWork(opened, picking, null);
  useUnsaved(picking.canUndo);
  const save = useAction(async () => {
    const body = { step: (await picking.settled()).step };
    onSaved((await api<{ version: number }>(`/picking/drafts/${opened.id}/version`, { body })).version);
  });
  const empty = view.columns.filter(({ name, filled }) => !filled && opened.samples[name]).map(({ name }) => name);
  return (
    <div class="picker">
      <Workbench
        opened={opened}
        picking={picking}
        address={
          <span class="clipped pane-address">
            <OutsideLink url={opened.url} />
          </span>
        }
        tools={
          view.kind !== "offers" &&
          view.kind !== "text" &&
          view.total > 0 && <Button onClick={() => act({ do: "clear" })}>Start afresh</Button>
        }
        advice={
          <Empty icon="pointer" title={`No ${view.kind === "text" ? "text" : "row"} is read from this page`}>
            {view.kind === "text"
              ? "Click the part that is to be watched."
              : "Click one value. The other rows follow, and so do the columns whose known values are still there."}
          </Empty>
        }
      />
      <div class="card save-form">
        {save.error && <Failure message={save.error} />}
        <div class="save-fields">
          <p class="muted">
            {view.total > 0 && empty.length > 0
              ? `Still empty: ${empty.join(", ")}. If you save now, the rows lose ${empty.length > 1 ? "these values" : "that value"}.`
              : "These rows are taken on your word. The history stays, and you can roll back."}
          </p>
          <Button onClick={() => mayDiscard() && onCancel()}>Cancel</Button>
          <Button
            kind="primary"
            icon="check"
            isBusy={save.isBusy}
            disabled={!view.total && !picking.isBusy}
            onClick={() => save.run()}
          >
            Save as a new version
          </Button>
        </div>
      </div>
    </div>
  );
}
