import { expect, it } from "vitest";
import { lastingOf, stillHolds } from "../../shared/web/steps/lasting.ts";

/** A page with one price and some other texts. */
const view = (price: string, ...texts: string[]) => ({ content: [price], texts, wordings: texts });
const GUEST = { signInSteps: 0, isMember: false };

it.each([
  ["a store that the page names", [view("£4", "Online"), view("£5", "Camden")], view("£5", "Camden"), 1],
  ["a store that only its prices show", [view("£4"), view("£5")], view("£5"), 0],
  ["consent, but not the size after it", [view("£4", "Accept"), view("£4"), view("£8", "Large")], view("£4"), 1],
  ["consent, but not a size that costs the same today", [view("£4", "Accept"), view("£4"), view("£4")], view("£4"), 1],
  ["a tab that closes again", [view("£4"), view("£4", "Details")], view("£4"), 0],
  ["a page that opens like none of them", [view("£4"), view("£5", "Camden")], view("£6", "Camden"), 0],
])("counts the steps that last for %s", (_name, views, reopened, count) => {
  expect(lastingOf({ views, reopened, ...GUEST }, undefined).lasting).toBe(count);
});

it("learns to overlook a text that changes by the day, but not the store's name", () => {
  const on = (day: string) => view("£5", "Camden", day);
  const trial = (day: string) => ({ views: [view("£4", "Online"), on(day)], reopened: on(day), ...GUEST });
  const first = lastingOf(trial("Monday"), undefined);
  const second = lastingOf(trial("Tuesday"), first);

  expect([first, second].map((found) => stillHolds(on("Friday"), found))).toEqual([false, true]);
  expect(stillHolds(view("£4", "Online", "Tuesday"), second)).toBe(false);
});

it("does not ask another page for the texts that signing in brought to this one", () => {
  const member = view("£4", "Log out", "You bought this in May");
  const trial = { views: [view("£9", "Log in"), member], reopened: member, signInSteps: 1, isMember: true };

  expect(stillHolds(view("£7", "Log out"), lastingOf(trial, undefined))).toBe(true);
});
