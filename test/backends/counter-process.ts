/** One of several processes that create the same stores at the same moment, and then race on a counter in each. */
import { once } from "node:events";
import { openLocal } from "../../shared/backends/local/open.ts";

const [increments, ...homes] = process.argv.slice(2);
const address = { partition: "shared", id: "counter" };

for (const home of homes) {
  process.send?.("ready");
  await once(process, "message");
  const { table, close } = openLocal(home);
  for (let done = 0; done < Number(increments); ) {
    const version = (await table.get(address))?.version ?? 0;
    if (await table.put({ ...address, version: version + 1, data: {} }, { versionIs: version })) done++;
  }
  close();
}
process.disconnect();
