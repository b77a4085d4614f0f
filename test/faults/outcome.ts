import { cursorOf } from "../../shared/model/job.ts";
import { alertsOf, changesOf, FAILURES, historyOf, rowsOf } from "../../shared/store/addresses.ts";
import { NAME, OBSERVATION, partsOfObservation, TURN } from "../../shared/store/history-records.ts";
import { eachJob, isTargetRecord } from "../../shared/store/jobs.ts";
import { all } from "../../shared/store/table.ts";
import { watchNamed } from "../../shared/store/watches.ts";
import { collect } from "../../shared/streams.ts";

/**
 * All that must be as in a run without faults. It is read from the records, since the product's readers would finish
 * what the workers had left. A retried check fetches later, so times are left out, and with them the ids of checks.
 */
export async function outcomeOf({ table }, names: string[], deliveries) {
  const watches = {};
  for (const name of names) watches[name] = await recordsOf(table, await watchNamed(table, name));
  return { ...watches, heard: heardIn(deliveries), failures: await all(table, FAILURES) };
}

async function recordsOf(table, watch) {
  const history = (prefix) => all(table, historyOf(watch.id), { prefix });
  const records = await collect(eachJob(table, watch));
  const turns = (await history(TURN)).map(({ id, data }) => `${id.split("-")[1]} ${data.status}`);
  return {
    wrappers: watch.versions.map(({ origin }) => origin),
    targets: watch.targetCount - records.filter(isTargetRecord).length,
    left: records.filter(({ data }) => data.state.is === "writing" || cursorOf(data)).map(({ id }) => id),
    rows: (await all(table, rowsOf(watch.id))).flatMap(({ id, data }) => (data.row ? { id, ...data } : [])),
    changes: (await all(table, changesOf(watch.id)))
      .map(({ id, data: { id: _, at: __, ...change } }) => ({ ref: `${id.split("-")[1]}-${change.rowId}`, ...change }))
      .sort((a, b) => a.ref.localeCompare(b.ref)),
    observations: (await history(OBSERVATION)).map(({ id, data }) => ({
      ...data,
      ref: partsOfObservation(id).ref,
      capture: data.capture?.hash,
    })),
    names: (await history(NAME)).map(({ id, data }) => ({ id, ...data })),
    // How often a page is tried while it stays broken depends on the time.
    turns: turns.filter((turn, at) => turn !== turns[at - 1]),
    alerts: (await all(table, alertsOf(watch.id)))
      .filter(({ data, due }) => data.kind === "alert" || due)
      .map(({ id, due }) => (due ? `${id} is not sent` : id)),
  };
}

/** What a receiver has that drops repeated ids. Which of a shop's alerts share a message depends on the time. */
function heardIn(deliveries) {
  const distinct = [...new Map(deliveries.map((one) => [JSON.stringify(one), one])).values()];
  const ids = distinct.map(({ address, id }) => `${address} ${id}`);
  return {
    idsWithTwoContents: ids.filter((id, at) => ids.indexOf(id) !== at),
    told: distinct
      .flatMap(({ address = "default", id, event, watches, lines }) =>
        event === "changes"
          ? lines.map((line) => `${address} ${watches[0] === "w" ? "" : id} ${JSON.stringify(line)}`)
          : `${address} ${id} ${event}`,
      )
      .sort(),
  };
}
