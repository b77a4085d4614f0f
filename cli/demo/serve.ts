import { lazyFetcher } from "../../shared/app/network.ts";
import { serveUntilStopped } from "../commands/serve.ts";
import { inWorld, localBackend } from "../input/world.ts";
import { textLog } from "../print/log.ts";
import { say } from "../print/terminal.ts";
import { logChecks } from "../threads/log-checks.ts";
import { livePast } from "./town/past.ts";
import { withTown } from "./town/town.ts";

export async function serveDemo(home: string, port: number): Promise<void> {
  say("Watching eight made-up sites for six weeks, on a moved clock. Nothing of the demo is kept.");
  const fetcher = await lazyFetcher(process.env);
  await inWorld(await localBackend(home), fetcher, async (world) => {
    const openedAtMs = world.clock.nowMs();
    await livePast(world, openedAtMs);
    say("Fix loose-teas, or try adding https://second-pour.example/machines or a real address.");
    // The made-up sites answer only within this thread.
    const town = withTown(world, openedAtMs);
    await serveUntilStopped(
      town,
      { run: (signal, listener) => logChecks(town, signal, listener) },
      { port },
      textLog(),
    );
  });
}
