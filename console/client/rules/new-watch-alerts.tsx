import { type Field, OFFER_FIELDS } from "../../../shared/app/basics.ts";
import { type Chosen, WatchAlerts } from "./alert-editor.tsx";
import { WhoIsTold } from "./audience.tsx";

interface Props extends Chosen {
  /** Otherwise the rule is one of the usual ones, and only who is told is said. */
  isBuilt: boolean;
  columns: Field[];
  /** It will read offers, whose fields are not among the columns that are shown. */
  hasOffers: boolean;
}

/** For the form that saves a new watch. */
export function NewWatchAlerts({ isBuilt, columns, hasOffers, when, notify }: Props) {
  const fields = new Map([...(hasOffers ? OFFER_FIELDS : []), ...columns].map((field) => [field.name, field]));
  return (
    <div class="new-watch-alerts">
      {isBuilt ? (
        <WatchAlerts {...{ when, notify }} fields={[...fields.values()]} />
      ) : (
        <WhoIsTold when={when.value} notify={notify.value} tags={[]} />
      )}
    </div>
  );
}
