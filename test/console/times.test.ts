import { expect, it } from "vitest";
import { cronOf, timesOf } from "../../console/client/products/report-times.ts";
import { momentOf, withLocalTimes } from "../../console/client/services/format.ts";

it.each(["30 7 * * *", "0 8 * * 1-5", "5 0 * * 0", "0 8 1 * *", "0 8,16 * * *", "0 8 * * 1,3"])(
  "keeps a report's times through their form: %s",
  (cron) => expect(cronOf(timesOf(cron))).toBe(cron),
);

it("gives the end of a wait in the reader's own time", () => {
  const at = "2026-03-01T22:08:23.303Z";
  expect(withLocalTimes(`The next waits until ${at}.`)).toBe(`The next waits until ${momentOf(at)}.`);
});
