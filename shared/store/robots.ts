import type { HostState } from "../model/host-state.ts";
import type { Address, Table } from "../ports/storage.ts";
import { read, update } from "./table.ts";

// A host's record is written three times for each visit, and billed by its size. Its robots.txt changes once a day.

type Robots = HostState["robots"];

/** The part of a host's record that holds its state. */
export interface StoredState {
  state: HostState;
  /** Its robots.txt is in a record of its own, unless `state` has one. */
  hasRobotsApart?: boolean | undefined;
}

/** With so much, the host's record stays within DynamoDB's write unit of 1 kB. */
const MOST_INLINE_BYTES = 300;

const robotsAddress = (host: string): Address => ({ partition: `host#${host}`, id: "/robots.txt" });

/** Joins a host's state and its robots.txt, and parts them again. */
export class StateKeeper {
  /** As the record of its own is known to have them. */
  #apart: string | undefined;

  constructor(
    private readonly table: Table,
    private readonly host: string,
  ) {}

  async load({ state, hasRobotsApart }: StoredState): Promise<HostState> {
    if (!hasRobotsApart || state.robots) return state;
    const robots = (await read<Robots>(this.table, robotsAddress(this.host)))?.data;
    this.#apart = JSON.stringify(robots);
    return robots ? { ...state, robots } : state;
  }

  /** Writes long rules if they have changed, and gives what belongs in the host's record. */
  async save(whole: HostState): Promise<StoredState> {
    const { robots, ...state } = whole;
    const json = JSON.stringify(robots ?? {});
    if (Buffer.byteLength(json) <= MOST_INLINE_BYTES) return { state: whole, hasRobotsApart: undefined };
    if (json !== this.#apart) await update<Robots>(this.table, robotsAddress(this.host), () => ({ data: robots }));
    this.#apart = json;
    return { state, hasRobotsApart: true };
  }
}
