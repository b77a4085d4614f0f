import { useState } from "preact/hooks";
import type { Action, FieldType, Pointer } from "../../../shared/app/basics.ts";
import type { StepView } from "../../server/picking/draft.ts";
import type { Opened } from "../../server/picking/routes.ts";
import { type ApiError, api } from "../services/api.ts";

export interface Picking {
  view: StepView;
  /** The column that the next click corrects. */
  chosen: string | undefined;
  choose(column: string | undefined): void;
  /** The type of the column that the next click adds, if the user has said. */
  newType: FieldType | undefined;
  setNewType(type: FieldType | undefined): void;
  pick(at: Pointer): Promise<boolean>;
  act(action: Action): Promise<boolean>;
  undo: (() => void) | undefined;
  isBusy: boolean;
  /** `outside` is a value in none of the rows, whose own list can be taken instead. */
  fault: { message: string; outside?: Pointer | undefined } | undefined;
  isTeaching: boolean;
  samples: Opened["samples"];
}

const OUTSIDE_ROWS = 409;

/** The first column that had values, and has none now. */
const firstLost = ({ kind, columns }: StepView, samples: Opened["samples"]): string | undefined =>
  kind === "offers" ? undefined : columns.find(({ name, filled }) => !filled && samples[name])?.name;

function columnAt({ rows, columns }: StepView, at: Pointer): string | undefined {
  if ("typed" in at || ("start" in at && at.end > at.start)) return undefined;
  return columns.find((_, index) =>
    rows.some(({ places }) => {
      const place = places[index];
      if (!place || "element" in place) return !!place && "element" in at && at.element === place.element;
      return "start" in at && place.start <= at.start && at.start < place.end;
    }),
  )?.name;
}

/** Fixing goes on to the next column that is empty. A column that was renamed or retyped stays in hand. */
function chosenAfter(action: Action, chosen: string | undefined, lost: string | undefined): string | undefined {
  if (action.do === "rename") return action.to;
  if (action.do === "retype" || action.do === "key") return chosen;
  return lost;
}

export function usePicking({ id, view: first, samples }: Opened, isTeaching = false): Picking {
  const [views, setViews] = useState([first]);
  const [chosen, setChosen] = useState(firstLost(first, samples));
  const [newType, setNewType] = useState<FieldType>();
  const [{ isBusy, fault }, setState] = useState<Partial<Pick<Picking, "isBusy" | "fault">>>({});
  const view = views.at(-1) as StepView;
  const choose = (column: string | undefined): void => {
    setChosen(column);
    setState({ isBusy });
  };
  const act = async (action: Action): Promise<boolean> => {
    if (isBusy) return false;
    setState({ isBusy: true });
    try {
      const next = await api<StepView>(`/picking/drafts/${id}/steps`, { body: { from: view.step, action } });
      setViews([...views, next]);
      setChosen(chosenAfter(action, chosen, firstLost(next, samples)));
      setNewType(undefined);
      setState({});
      return true;
    } catch (error) {
      const { message, status } = error as ApiError;
      setState({ fault: { message, outside: status === OUTSIDE_ROWS && "at" in action ? action.at : undefined } });
      return false;
    }
  };
  const pick = async (at: Pointer): Promise<boolean> => {
    const column = view.kind === "offers" ? "price" : chosen;
    if (column) return act({ do: "correct", column, at });
    const lit = newType ? undefined : columnAt(view, at);
    // A first click may have lit every value of every row. A second then shows where a row ends.
    const mayRegroup = !isTeaching && view.isBegunByClick && view.columns.length === 1;
    if (lit && mayRegroup && (await act({ do: "add", at }))) return true;
    if (lit) choose(lit);
    else if (isTeaching) setState({ fault: { message: "First choose the column to correct, by its heading." } });
    else return act({ do: "add", at, type: newType });
    return false;
  };
  const back = (): void => {
    setViews(views.slice(0, -1));
    choose(firstLost(views.at(-2) as StepView, samples));
  };
  const undo = views.length > 1 && !isBusy ? back : undefined;
  return { view, chosen, choose, newType, setNewType, pick, act, undo, isBusy: !!isBusy, fault, isTeaching, samples };
}
