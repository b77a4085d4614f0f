import { type Attempt, type FailedDelivery, heldNews, listenersOf, type Outage } from "../../shared/app/alerts.ts";
import { counted, groupedBy, quoted, type Watch, type World } from "../../shared/app/basics.ts";
import { localTime, say } from "./terminal.ts";

const RESEND = '"wrapwatch notify resend" tries again.';

export function describeAttempt({ channel, message, result, reason }: Attempt): string {
  const what = `${quoted(message.subject, Infinity)} to ${channel}`;
  if (result === "sent") return `Sent ${what}.`;
  if (result === "skipped") return `Did not send ${what}, which has heard the same from another watch.`;
  const outlook = result === "postponed" ? "It is kept, and will be tried again." : RESEND;
  return `Could not send ${what}. ${reason} ${outlook}`;
}

export const sayAttempt = (attempt: Attempt): void => say(describeAttempt(attempt));

export const describeOutage = ({ channel, sinceMs, retryAtMs, reason }: Outage): string =>
  `Alerts are waiting for ${channel}, which has failed since ${localTime(sinceMs)}. ${reason} The next attempt is due at ${localTime(retryAtMs)}.`;

export const describeFailures = (failed: FailedDelivery[]): string[] =>
  [...groupedBy(failed, ({ channel }) => channel)].map(
    ([channel, some]) =>
      `${counted(some.length, "alert")} could not be sent to ${channel}. ${some.at(-1)?.reason} ${RESEND}`,
  );

export async function sayHeld(world: World, watch: Watch): Promise<void> {
  for (const { channel, untilMs } of await heldNews(world, watch))
    say(
      `Changes for ${channel} are gathered until ${localTime(untilMs)}. The first "run" or "check" after that sends them.`,
    );
}

export async function warnIfUnheard(world: World, watch: Watch): Promise<void> {
  const silence = watch.settings.when.length ? "No channel hears its rules yet" : "Nobody is told of its changes";
  if (!(await listenersOf(world, watch, "rows")).length)
    say(`${silence}. Give a channel with "wrapwatch edit ${watch.name} --notify CHANNEL".`);
}
