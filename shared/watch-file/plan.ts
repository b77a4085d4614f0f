import type { Progress } from "../checking/check-now.ts";
import { errorText, InputError } from "../errors.ts";
import type { Reason, Wording } from "../reasons.ts";
import { foldedName } from "../text.ts";
import type { Mistake } from "./mistakes.ts";

/** What applying a file does to one thing. It is plain JSON. */
export interface Step {
  kind: "channel" | "watch" | "catalog" | "links" | "export";
  name: string;
  /** `leave` is for what is stored and not in the file. */
  action: "create" | "update" | "unchanged" | "remove" | "leave";
  line?: number | undefined;
  /** Each value that is set, with the old one. */
  details: string[];
  /** What the file asks for and will not get. */
  remarks: string[];
}

/** What came of a step that was carried out. */
export interface Done {
  rows?: number;
  remarks?: Reason[];
  /** It was stored, and does not work. */
  hasFailed?: boolean;
}

/** A step, and how to carry it out. */
export interface Task extends Pick<Step, "kind" | "name" | "action" | "line"> {
  details?: string[];
  remarks?: Reason[];
  run?(progress: Progress): Promise<Done | undefined>;
}

export type Planned = Omit<Task, "kind" | "name">;

/** The tasks so far, and why others cannot be done. */
export class Planner {
  readonly tasks: Task[] = [];
  readonly mistakes: Mistake[] = [];
  private readonly actions = new Map<string, Step["action"]>();

  constructor(
    private readonly wording: Wording,
    readonly prunes: boolean,
  ) {}

  /** Plans one thing of the file, or notes why it is refused. */
  async add({ kind, name, line }: Pick<Step, "kind" | "name" | "line">, plan: () => Promise<Planned>): Promise<void> {
    try {
      this.push({ kind, name, line, ...(await plan()) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.mistakes.push({ line, message: `${name}: ${errorText(this.wording, error)}` });
    }
  }

  /** What is planned so far for a thing. */
  actionOn(kind: Step["kind"], name: string): Step["action"] | undefined {
    return this.actions.get(`${kind} ${foldedName(name)}`);
  }

  /** Plans for a stored thing that the file lacks. */
  addOther(kind: Step["kind"], name: string, remove: () => Promise<unknown>, details?: string[]): void {
    const run = async (): Promise<undefined> => void (await remove());
    this.push(this.prunes ? { kind, name, details, action: "remove", run } : { kind, name, details, action: "leave" });
  }

  private push(task: Task): void {
    this.tasks.push(task);
    this.actions.set(`${task.kind} ${foldedName(task.name)}`, task.action);
  }
}
