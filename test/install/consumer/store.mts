import { learn } from "wrapwatch";
import { InputError, type MadeCheck, NotFoundError, openStore, type Status, type Store } from "wrapwatch/store";

declare const console: { log(text: string): void };

const teas = Object.entries({ Assam: "£4.20", Sencha: "£7.50", Oolong: "£9.60" });
const content = `<ul>${teas.map(([name, price]) => `<li><h2>${name}</h2><p>${price}</p></li>`).join("")}</ul>`;

const store: Store = await openStore({ folder: "store" });
const { rows } = await store.extract({ wrapper: learn(content), pages: [{ content }] });
await store.addChannel({ name: "phone", address: "ntfy:my-topic" });
const { channels } = await store.channels();
const checks: MadeCheck[] = [];
await store.run({ once: true, onCheck: (check) => checks.push(check) });
const error: unknown = await store.show({ watch: "teas" }).catch((thrown: unknown) => thrown);
await store.close();

/** It is only compiled. */
export async function follow(url: string): Promise<(Status | string | null | undefined)[]> {
  const { status } = await store.add({ name: "teas", url, settings: { every: "1h", when: ["price down 10%"] } });
  const seen: (Status | string | null | undefined)[] = [status, (await store.report()).lines[0]?.lowest?.amount];
  for await (const { kind } of store.changes({ watch: "teas", since: "7d" })) seen.push(kind);
  // @ts-expect-error Each of these would compile if the types had fallen back to `any`.
  await store.add({ name: "teas", settings: { evry: "1h" } });
  // @ts-expect-error A check needs its watch.
  await store.check();
  // @ts-expect-error A summary has no such member.
  seen.push((await store.check({ watch: "teas" })).colour);
  return seen;
}

const isTyped = error instanceof NotFoundError && error instanceof InputError;
console.log(JSON.stringify({ rows: rows.length, channel: channels[0]?.name, checks: checks.length, isTyped }));
