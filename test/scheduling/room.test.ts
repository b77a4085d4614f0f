import { expect, it } from "vitest";
import { hostRoom } from "../../shared/scheduling/room.ts";

function hostsAfter(utilizations: number[], isBackedUp = false) {
  let utilization = 0;
  const roomBeside = hostRoom(() => ({ idle: 500 * (1 - utilization), active: 500 * utilization, utilization }));
  let running = 0;
  for (utilization of utilizations) running += roomBeside(running, isBackedUp);
  return running;
}

it("takes on more hosts while the process has time to spare, up to a limit", () => {
  expect(hostsAfter([0.2, 0.2, 0.2])).toBe(192);
  expect(hostsAfter(Array(50).fill(0.2))).toBe(384);
});

it("takes on no more while pages wait for the pool", () => {
  expect(hostsAfter([0.2, 0.2, 0.2], true)).toBe(64);
});

it("goes back to the usual number while the process is busy", () => {
  expect(hostsAfter([1, 1, 1])).toBe(64);
  expect(hostsAfter([0.2, 0.2, 0.2, ...Array(50).fill(1)])).toBe(64);
});
