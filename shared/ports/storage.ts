/** Where a record lives. Records of one partition are listed in the order of their ids, which are ASCII. */
export interface Address {
  partition: string;
  id: string;
}

/** A place in a lane of the due index. */
export interface Due {
  lane: string;
  atMs: number;
}

export interface Item<Data = unknown> extends Address {
  /** From 1 up. The writer chooses it; conditions compare it. */
  version: number;
  /** Plain JSON, of any size. */
  data: Data;
  due?: Due | undefined;
}

/** An absent record has version 0. */
export type Condition = { versionIs: number } | { versionBelow: number };

export const ABSENT: Condition = { versionIs: 0 };

export interface Write {
  item: Item;
  condition: Condition;
}

export interface PutOptions {
  /** A power cut may undo it, with all later writes that say the same, and no harm is done. */
  mayBeLost?: boolean | undefined;
}

/** An id must meet all that is given. */
export interface Range {
  prefix?: string | undefined;
  /** Both ends are included. */
  between?: [from: string, to: string] | undefined;
  /** Starts past this id, in the direction of the listing. No record need have it. */
  after?: string | undefined;
  descending?: boolean | undefined;
  limit?: number | undefined;
}

/** Versioned records without transactions. `get` and `list` see every finished write. */
export interface Table {
  get(address: Address): Promise<Item | undefined>;
  /** False when the condition did not hold, and then nothing was written. */
  put(item: Item, condition: Condition, options?: PutOptions): Promise<boolean>;
  /** Many independent conditional puts, not atomic. Those whose condition fails are skipped. */
  putEach(writes: Write[]): Promise<void>;
  delete(addresses: Address[]): Promise<void>;
  list(partition: string, range?: Range): AsyncIterable<Item>;
  /** The records of a lane that are due by `untilMs`, earliest first. May lag behind writes: confirm with `get`. */
  due(lane: string, untilMs: number, limit: number): Promise<(Address & { atMs: number })[]>;
  /**
   * For a table that keeps large records in files: deletes those written before `beforeMs` that no record uses any
   * more. It yields each file that it has looked at, whose name serves as `after` to go on from there.
   */
  tidy?(beforeMs: number, after?: string): AsyncIterable<ArchivedFile & { isDeleted: boolean }>;
}

export interface ArchivedFile {
  name: string;
  bytes: number;
  /** When it was last put, or moved to this name. */
  writtenAtMs: number;
}

/** Immutable files. A name such as `pages/WATCH/HASH.gz` always has the same content. */
export interface Archive {
  /** Durable and whole once it resolves; a reader never sees a part. */
  put(name: string, bytes: Uint8Array): Promise<void>;
  get(name: string): Promise<Uint8Array | undefined>;
  /** The files directly in a folder, given with its closing slash, in the order of their names, past the name `after`. */
  list(folder: string, after?: string): AsyncIterable<ArchivedFile>;
  /** Passes over names that are not there. */
  delete(names: string[]): Promise<void>;
  /** Replaces what is at `to`, and does nothing if `from` is not there. The file always has one name or both. */
  move(from: string, to: string): Promise<void>;
  /** Removes every file below a folder, given with its closing slash. */
  deleteFolder(folder: string): Promise<void>;
}

/** Delivers at least once, in any order. Rejects if any message could not be queued. */
export interface Queue<Message> {
  send(messages: Message[]): Promise<void>;
}

export interface Clock {
  nowMs(): number;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}
