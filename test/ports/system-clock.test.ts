import { expect, it } from "vitest";
import { systemClock } from "../../shared/ports/system-clock.ts";

it("ends a sleep of any length when it is aborted, before or during", async () => {
  const controller = new AbortController();
  const sleeping = systemClock.sleep(2 ** 40, controller.signal);
  controller.abort();

  await expect(sleeping).resolves.toBeUndefined();
  await expect(systemClock.sleep(2 ** 40, controller.signal)).resolves.toBeUndefined();
});
