import { checkChannels } from "../alerts/validate.ts";
import type { Progress } from "../checking/check-now.ts";
import { InputError } from "../errors.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { type Reason, reason } from "../reasons.ts";
import { layoutOf } from "../rows/key.ts";
import { nameAddress } from "../store/addresses.ts";
import { hashOf } from "../store/archive.ts";
import { setPaused } from "../store/jobs.ts";
import { eachWatch } from "../store/watches.ts";
import type { Field } from "../values/value.ts";
import { type Added, addWatch } from "./add.ts";
import { applyEdit, changesNothing, type EditPlan, originsWithCookies, planEdit } from "./edit.ts";
import { checkAccess, checkAgainstFields, type NewWatch } from "./new-watch.ts";
import { reshapedExamples, untaught } from "./untaught.ts";

/** A watch as its owner wants it to be, whether or not it exists. */
export interface Declared extends NewWatch {
  paused: boolean;
}

export type PlannedChange<Wanted extends Declared = Declared> = { declared: Wanted } & (
  | { action: "create" }
  | { action: "update" | "unchanged"; edit: EditPlan /** What is asked for and will not be done. */; remarks: Reason[] }
);

export interface Plan<Wanted extends Declared> {
  changes: PlannedChange<Wanted>[];
  refusals: { declared: Wanted; error: InputError }[];
  /** The stored watches that were not declared. */
  others: Watch[];
}

/** Fetches nothing and stores nothing. */
export async function planApply<Wanted extends Declared>(world: World, wanted: Wanted[]): Promise<Plan<Wanted>> {
  const stored = new Map<string, Watch>();
  for await (const watch of eachWatch(world)) stored.set(nameAddress(watch.name).id, watch);
  const plan: Omit<Plan<Wanted>, "others"> = { changes: [], refusals: [] };
  for (const declared of wanted) {
    const { id } = nameAddress(declared.name);
    const watch = stored.get(id);
    stored.delete(id);
    try {
      plan.changes.push(watch ? await planUpdate(world, watch, declared) : await planCreation(world, declared));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      plan.refusals.push({ declared, error });
    }
  }
  return { ...plan, others: [...stored.values()] };
}

/** With examples the fields are known before a page is, and so is a setting that names none of them. */
async function planCreation<Wanted extends Declared>(world: World, declared: Wanted): Promise<PlannedChange<Wanted>> {
  const { teaching, key = [], settings } = declared;
  await checkAccess(world, declared);
  await checkChannels(world, settings);
  const given = Object.keys(teaching.examples?.[0] ?? {});
  // The fields of followed pages are known only once those are read.
  if (given.length && !settings.follow) {
    const { types = {}, rename = {}, drop = [] } = teaching;
    const unknown = [...Object.keys(types), ...Object.keys(rename), ...drop].find((name) => !given.includes(name));
    if (unknown !== undefined)
      throw new InputError(`The examples have no field "${unknown}". Their fields are ${given.join(", ")}.`);
    const names = Object.keys(reshapedExamples(teaching)[0] ?? {});
    const fields = names.map((name): Field => ({ name, type: "text" }));
    const { ignore, newOnly } = settings;
    const keyNames = layoutOf(fields, key).key.map(({ name }) => name);
    checkAgainstFields(settings, {
      fields,
      prices: [],
      key: keyNames,
      ignore,
      newOnly,
      silenceIsStock: true,
      isUntyped: true,
    });
  }
  return { action: "create", declared };
}

async function planUpdate<Wanted extends Declared>(
  world: World,
  watch: Watch,
  declared: Wanted,
): Promise<PlannedChange<Wanted>> {
  const { name, urls, key, settings, paused, teaching } = declared;
  const edit = await planEdit(world, watch, { name, urls, key, settings, paused });
  if (declared.cookies && (await needsCookies(world, edit))) edit.cookies = declared.cookies;
  const remarks = [
    ...(await untaught(world, watch, declared.learnFrom ? {} : teaching)),
    ...otherWrapper(watch, declared),
  ];
  return { action: changesNothing(edit) ? "unchanged" : "update", declared, edit, remarks };
}

function otherWrapper({ name, versions }: Watch, { wrapper }: Declared): Reason[] {
  const hash = wrapper && hashOf(Buffer.from(JSON.stringify(wrapper)));
  if (!hash || versions.some((version) => version.hash === hash)) return [];
  const evidence = "The watch has never had this wrapper, and a file does not replace it.";
  return [reason("other-wrapper", evidence, { do: "replace-wrapper", watch: name })];
}

/** A jar that was filled has lived on since, and the file's cookies are older than its own. */
async function needsCookies(world: World, { before, addresses }: EditPlan): Promise<boolean> {
  const filled = await originsWithCookies(world, before);
  return !filled.size || addresses.added.some((url) => !filled.has(new URL(url).origin));
}

/** Gives the watch, if it creates one. */
export async function applyChange(
  world: World,
  change: PlannedChange,
  progress: Progress = {},
): Promise<Pick<Added, "watch" | "summary" | "warning"> | undefined> {
  if (change.action === "update") await applyEdit(world, change.edit);
  if (change.action !== "create") return undefined;
  const added = await addWatch(world, change.declared, progress);
  if (change.declared.paused) await setPaused(world, added.watch.name, true);
  return added;
}
