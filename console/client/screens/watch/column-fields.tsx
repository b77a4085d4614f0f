import type { Field } from "../../../../shared/app/basics.ts";
import { spaced, TYPE_NAMES } from "../../services/format.ts";
import { watchPath } from "../../services/router.ts";
import { Button } from "../../ui/button.tsx";
import { Checkbox, typedIn } from "../../ui/field.tsx";
import type { FormProps } from "./draft.ts";

const toggled = (items: string[], item: string, isOn: boolean): string[] =>
  isOn ? [...items, item] : items.filter((one) => one !== item);

export function ColumnFields({ bind, watch, setup }: FormProps) {
  const columns = [...watch.fields, ...setup.restorable.map((name) => ({ name, type: undefined }))];
  return (
    <>
      <div class="column-list">
        {columns.map((column) => (
          <Column key={column.name} column={column} bind={bind} watch={watch} setup={setup} />
        ))}
      </div>
      {setup.quiet.some((name) => !setup.followed.includes(name)) && (
        <p class="hint">
          A running count, such as of views, is shown and not reported. To change that,{" "}
          <a href={watchPath(watch.name, "fix")}>teach it by clicking</a> and choose the column's heading.
        </p>
      )}
      {setup.hasOwnColumns && (
        <p class="hint">
          The key tells one row from another. History and rules follow a new name, and a dropped column can be restored
          until the watch is next repaired or taught.
        </p>
      )}
    </>
  );
}

function Column({ column: { name, type }, bind, setup }: FormProps & { column: Pick<Field, "name"> & Partial<Field> }) {
  const [renamed, dropped, key, ignore] = [bind("renamed"), bind("dropped"), bind("key"), bind("ignore")];
  const isOwn = setup.hasOwnColumns && !setup.followed.includes(name);
  const [isDropped, isKey] = [dropped.value.includes(name), key.value.includes(name)];
  const isQuiet = !isDropped && setup.quiet.includes(name);
  const rename = (to: string): void =>
    renamed.onChange(
      Object.fromEntries(Object.entries({ ...renamed.value, [name]: to }).filter(([from, one]) => from !== one)),
    );
  const setKey = (isOn: boolean): void => {
    key.onChange(toggled(key.value, name, isOn));
    ignore.onChange(toggled(ignore.value, name, false));
  };
  return (
    <fieldset class="column-entry" aria-label={`Column ${name}`}>
      {isOwn && type && !isDropped ? (
        <input
          class="input"
          aria-label={`Name of ${name}`}
          spellcheck={false}
          required
          value={renamed.value[name] ?? name}
          onInput={(event) => rename(typedIn(event))}
        />
      ) : (
        <span class="column-label">{isDropped ? <s>{name}</s> : isOwn ? name : spaced(name)}</span>
      )}
      <span class="hint">{isDropped ? "Dropped" : type ? TYPE_NAMES[type] : "Restored"}</span>
      <span class="column-choices">
        {isOwn && !isDropped && <Checkbox label="Key" value={isKey} onChange={setKey} />}
        {isQuiet && <span class="hint">Not reported</span>}
        {!isKey && !isDropped && !isQuiet && (
          <Checkbox
            label="Report changes"
            value={!ignore.value.includes(name)}
            onChange={(isOn) => ignore.onChange(toggled(ignore.value, name, !isOn))}
          />
        )}
      </span>
      {isOwn && !isKey && (
        <Button
          isSmall
          kind="quiet"
          label={`${isDropped ? "Restore" : "Drop"} ${name}`}
          onClick={() => dropped.onChange(toggled(dropped.value, name, !isDropped))}
        >
          {isDropped ? "Restore" : "Drop"}
        </Button>
      )}
    </fieldset>
  );
}
