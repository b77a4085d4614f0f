import { accountIdOf } from "../checking/read/entry.ts";
import { InputError } from "../errors.ts";
import type { World } from "../ports/world.ts";
import { updateAccount } from "../store/accounts.ts";
import { targetRecordsOf } from "../store/jobs.ts";
import { watchNamed } from "../store/watches.ts";

/** Lets a watch send a password that was refused once more. The limit of sign-ins in an hour still holds. */
export async function allowSignIn({ table }: World, name: string): Promise<void> {
  const watch = await watchNamed(table, name);
  const url = watch.site?.url ?? (await targetRecordsOf(table, watch.id, { limit: 1 }))[0]?.data.url;
  const id = url && accountIdOf(watch.settings, url);
  if (!id) throw new InputError(`"${watch.name}" has no login to try.`);
  await updateAccount(table, id, (state) => state && { ...state, refusal: undefined, failures: 0 });
}
