import { useState } from "preact/hooks";
import type { Action, FieldType, PickKind, Pointer, PreviewRow } from "../../../shared/app/basics.ts";
import type { StepView } from "../../server/picking/draft.ts";
import type { Opened } from "../../server/picking/open-pages.ts";
import { type ApiError, api } from "../services/api.ts";

interface Fault {
  message: string;
  /** A value in none of the rows, whose own list can be taken instead. */
  outside?: Pointer | undefined;
  /** A name or a selector was refused, and its field may still show it. */
  holdsSaving?: boolean;
}

interface State {
  /** Each step that can be undone, and the first. */
  views: StepView[];
  /** The column in hand. */
  chosen: string | undefined;
  /** It has been renamed or the like, and so was not chosen for a click to correct it. */
  isEdited: boolean;
  /** The type of the column that the next click adds, if the user has said. */
  newType: FieldType | undefined;
  fault: Fault | undefined;
  /** How many of the user's actions have not ended. */
  waiting: number;
}

const OUTSIDE_ROWS = 409;
/** Where every click is about one column. */
const ONLY_COLUMN: Partial<Record<PickKind, string>> = { offers: "price", text: "text" };

/** The first column that had values, and has none now. */
const firstLost = ({ kind, columns }: StepView, samples: Opened["samples"]): string | undefined =>
  kind === "offers" || kind === "text" ? undefined : columns.find(({ name, filled }) => !filled && samples[name])?.name;

function columnAt({ rows, columns }: StepView, at: Pointer): string | undefined {
  if ("typed" in at || ("start" in at && at.end > at.start)) return undefined;
  if ("path" in at)
    return columns.find((_, index) =>
      rows.some(({ paths }) => JSON.stringify(paths?.[index]) === JSON.stringify(at.path)),
    )?.name;
  return columns.find((_, index) =>
    rows.some(({ places }) => {
      const place = places[index];
      if (!place || "element" in place) return !!place && "element" in at && at.element === place.element;
      return "start" in at && place.start <= at.start && at.start < place.end;
    }),
  )?.name;
}

const identityOf = (row: PreviewRow | undefined): string => JSON.stringify(row?.paths ?? row?.places.find(Boolean));

/** What a user does on a page, done one thing after another, however fast it comes. */
export class Picking {
  state: State;
  readonly samples: Opened["samples"];
  private readonly id: string;
  private readonly renames: { column: string; to: string }[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    { id, views, samples }: Opened,
    readonly isTeaching: boolean,
    private readonly onChange: () => void,
  ) {
    this.id = id;
    this.samples = samples;
    const chosen = firstLost(views.at(-1) as StepView, samples);
    this.state = { views, chosen, isEdited: false, newType: undefined, fault: undefined, waiting: 0 };
  }

  get view(): StepView {
    return this.state.views.at(-1) as StepView;
  }

  get isBusy(): boolean {
    return this.state.waiting > 0;
  }

  get canUndo(): boolean {
    return this.state.views.length > 1;
  }

  /** The column that the next click corrects. */
  get corrected(): string | undefined {
    return this.state.isEdited ? undefined : this.state.chosen;
  }

  choose = (column: string | undefined): Promise<void> => {
    const followed = this.follower();
    return this.inTurn(() => this.hold(column && followed(column)));
  };

  setNewType = (newType: FieldType | undefined): Promise<void> => this.inTurn(() => this.set({ newType }));

  /** The action is about the columns and rows that were shown, which those before it may rename or strike out. */
  act = (action: Action): Promise<boolean> => {
    const [followed, seen] = [this.follower(), this.view];
    return this.inTurn(() => {
      if (action.do === "key") return this.step({ ...action, columns: action.columns.map(followed) });
      if ("column" in action) return this.step({ ...action, column: followed(action.column) });
      if (action.do !== "strike" || seen === this.view) return this.step(action);
      const row = this.view.rows.findIndex((one) => identityOf(one) === identityOf(seen.rows[action.row]));
      return row >= 0 && this.step({ ...action, row });
    });
  };

  pick = (at: Pointer): Promise<boolean> => this.inTurn(() => this.picked(at));

  /** A kind that has been worked on comes back as it was left. */
  switchTo = (kind: PickKind): Promise<unknown> =>
    this.inTurn(async () => {
      const { views } = this.state;
      const earlier = views.findLast((view) => view.kind === kind);
      if (!earlier) await this.step({ do: "start", kind });
      else if (earlier !== this.view) this.show([...views, earlier]);
    });

  /** Takes the next larger or smaller part of a text, from the one that stands when its turn comes. */
  resize = (way: "wider" | "narrower"): Promise<unknown> =>
    this.inTurn(() => {
      const selector = this.view.region?.[way];
      return !!selector && this.step({ do: "select", selector });
    });

  undo = (): Promise<unknown> => this.inTurn(() => this.canUndo && this.show(this.state.views.slice(0, -1)));

  /** The view to save, once all that was asked for is done. It rejects, once, if some of that was refused. */
  settled = (): Promise<StepView> => {
    const seen = this.state.fault;
    return this.inTurn(() => {
      const { fault } = this.state;
      if (!fault || (fault === seen && !fault.holdsSaving)) return this.view;
      this.set({ fault: { ...fault, holdsSaving: false } });
      throw new Error("Nothing was saved, since your last change was refused. Correct it, or save again without it.");
    });
  };

  private set(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    this.onChange();
  }

  private inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    this.set({ waiting: this.state.waiting + 1 });
    const done = this.queue.then(work).finally(() => this.set({ waiting: this.state.waiting - 1 }));
    this.queue = done.catch(() => undefined);
    return done;
  }

  /** Gives the name that a column of this moment has later. */
  private follower(): (name: string) => string {
    const from = this.renames.length;
    return (name) => this.renames.slice(from).reduce((own, { column, to }) => (own === column ? to : own), name);
  }

  private hold(chosen: string | undefined): void {
    this.set({ chosen, isEdited: false, fault: undefined });
  }

  /** Fixing goes on to the next column that is empty. */
  private show(views: StepView[]): void {
    this.set({ views });
    this.hold(firstLost(this.view, this.samples));
  }

  private async step(action: Action): Promise<boolean> {
    const { views, chosen } = this.state;
    try {
      const body = { from: this.view.step, action };
      this.show([...views, await api<StepView>(`/picking/drafts/${this.id}/steps`, { body })]);
    } catch (error) {
      const { message, status } = error as ApiError;
      const outside = status === OUTSIDE_ROWS && "at" in action ? action.at : undefined;
      this.set({ fault: { message, outside, holdsSaving: action.do === "rename" || action.do === "select" } });
      return false;
    }
    this.set({ newType: undefined });
    if (action.do === "rename") this.renames.push(action);
    if (["rename", "retype", "key", "report"].includes(action.do))
      this.set({ chosen: action.do === "rename" ? action.to : chosen, isEdited: true });
    return true;
  }

  private async picked(at: Pointer): Promise<boolean> {
    const { view, isTeaching } = this;
    const { newType } = this.state;
    const column = ONLY_COLUMN[view.kind] ?? this.corrected;
    if (column) return this.step({ do: "correct", column, at });
    const lit = newType ? undefined : columnAt(view, at);
    // A first click may have lit every value of every row. A second then shows where a row ends.
    const mayRegroup = !isTeaching && view.isBegunByClick && view.columns.length === 1;
    if (lit && mayRegroup && (await this.step({ do: "add", at }))) return true;
    if (lit) this.hold(lit);
    else if (isTeaching) this.set({ fault: { message: "First choose the column to correct, by its heading." } });
    else return this.step({ do: "add", at, type: newType });
    return false;
  }
}

export function usePicking(opened: Opened, isTeaching = false): Picking {
  const [, setTurn] = useState(0);
  return useState(() => new Picking(opened, isTeaching, () => setTurn((turn) => turn + 1)))[0];
}
