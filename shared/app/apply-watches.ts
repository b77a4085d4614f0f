import { checkChannels } from "../alerts/validate.ts";
import type { Progress } from "../checking/check-now.ts";
import { InputError } from "../errors.ts";
import { isHealthy } from "../model/check.ts";
import { chosenSettings } from "../model/typed-settings.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { byKey, type Reason, reason } from "../reasons.ts";
import { layoutOf } from "../rows/key.ts";
import { nameAddress } from "../store/addresses.ts";
import { hashOf } from "../store/archive.ts";
import { setPaused } from "../store/jobs.ts";
import { eachWatch } from "../store/watches.ts";
import type { Field } from "../values/value.ts";
import type { Done, Planner, Task } from "../watch-file/plan.ts";
import { addWatch } from "./add.ts";
import { applyEdit, changesNothing, type EditPlan, originsWithCookies, planEdit } from "./edit.ts";
import { changedLines, editLines, urlLines } from "./edit-lines.ts";
import { channelsComing } from "./filed-channels.ts";
import type { FiledWatch } from "./filed-watch.ts";
import { removeWatch } from "./manage.ts";
import { checkAccess, checkAgainstFields } from "./new-watch.ts";
import type { WatchFile } from "./read-watch-file.ts";
import { reshapedExamples, untaught } from "./untaught.ts";

type Planned = Omit<Task, "kind" | "name">;

export async function planWatches(world: World, file: WatchFile, planner: Planner): Promise<void> {
  if (!file.watches) return;
  const stored = new Map<string, Watch>();
  for await (const watch of eachWatch(world)) stored.set(nameAddress(watch.name).id, watch);
  for (const filed of file.watches) {
    const { id } = nameAddress(filed.name);
    const watch = stored.get(id);
    stored.delete(id);
    const coming = channelsComing(file, filed.settings.notify);
    await planner.add({ ...filed, kind: "watch" }, () =>
      watch ? planUpdate(world, watch, filed, coming) : planCreation(world, filed, coming),
    );
  }
  for (const { name } of stored.values()) planner.addOther("watch", name, () => removeWatch(world, name));
}

async function planCreation(world: World, filed: FiledWatch, channels: string[]): Promise<Planned> {
  const { urls, settings, paused } = filed;
  await checkAccess(world, filed);
  await checkChannels(world, settings, channels);
  checkAgainstExamples(filed);
  const details = [
    ...urlLines("add", urls),
    ...changedLines(undefined, { ...byKey(chosenSettings(settings)), paused }),
  ];
  return { action: "create", details, run: (progress) => create(world, filed, progress) };
}

/** With examples the fields are known before a page is, and so is a setting that names none of them. */
function checkAgainstExamples({ teaching, key = [], settings }: FiledWatch): void {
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
}

async function create(world: World, filed: FiledWatch, progress: Progress): Promise<Done> {
  const { watch, summary, warning } = await addWatch(world, filed, progress);
  if (filed.paused) await setPaused(world, watch.name, true);
  const remarks = warning ? [warning] : [];
  if (isHealthy(summary.status)) return { rows: summary.rows, remarks };
  const reasons = summary.reasons.length ? summary.reasons : [reason("", "Its first check failed.")];
  // One dead address among several is a remark on a watch that works.
  return { rows: summary.rows, remarks: [...remarks, ...reasons], hasFailed: !summary.rows };
}

async function planUpdate(world: World, watch: Watch, filed: FiledWatch, channels: string[]): Promise<Planned> {
  const { name, urls, key, settings, paused, teaching } = filed;
  const edit = await planEdit(world, watch, { name, urls, key, settings, paused, channelsComing: channels });
  if (filed.cookies && (await needsCookies(world, edit))) edit.cookies = filed.cookies;
  const remarks = [...(await untaught(world, watch, filed.learnFrom ? {} : teaching)), ...otherWrapper(watch, filed)];
  if (changesNothing(edit)) return { action: "unchanged", remarks };
  return { action: "update", details: editLines(edit), remarks, run: async () => void (await applyEdit(world, edit)) };
}

function otherWrapper({ name, versions }: Watch, { wrapper }: FiledWatch): Reason[] {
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
