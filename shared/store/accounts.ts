import type { AccountState } from "../model/login.ts";
import type { Address, Table } from "../ports/storage.ts";
import { DAY_MS } from "../time.ts";
import { jarsOf } from "./addresses.ts";
import type { Jar } from "./jar.ts";
import { all, each, read, update } from "./table.ts";

const ACCOUNTS = "accounts";

const accountAddress = (id: string): Address => ({ partition: ACCOUNTS, id });

export const readAccount = async (table: Table, id: string): Promise<AccountState | undefined> =>
  (await read<AccountState>(table, accountAddress(id)))?.data;

/** `change` returns undefined to leave the account as it is. */
export async function updateAccount(
  table: Table,
  id: string,
  change: (state: AccountState | undefined) => AccountState | undefined,
): Promise<void> {
  await update<AccountState>(table, accountAddress(id), (state) => {
    const data = change(state);
    return data && { data };
  });
}

export const dropSharedSession = (table: Table, id: string): Promise<void> =>
  updateAccount(table, id, (state) => state?.shared && { ...state, shared: undefined });

/** Takes a watch's sessions out of its accounts. Their other watches have cookies of their own. */
export async function dropSharedSessions(table: Table, watchId: string): Promise<void> {
  for (const { data } of await all<Jar>(table, jarsOf(watchId)))
    if (data.account) await dropSharedSession(table, data.account);
}

/** Ends the sharing of sessions that are a day old, such as that of a watch which was never stored. */
export async function sweepAccounts(table: Table, nowMs: number): Promise<void> {
  for await (const { id, data } of each<AccountState>(table, ACCOUNTS)) {
    if (Math.max(data.shared?.atMs ?? 0, ...data.sentMs) > nowMs - DAY_MS) continue;
    if (data.refusal || data.failures) await dropSharedSession(table, id);
    else await table.delete([accountAddress(id)]);
  }
}
