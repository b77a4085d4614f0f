import { promisify } from "node:util";
import { gunzipSync, gzip, gzipSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import { sha256 } from "../hash.ts";
import { once } from "../lists.ts";
import type { Capture } from "../model/check.ts";
import { type RawPage, type StoredWrapper, WRAPPER_FORMAT, type WrapperField } from "../model/reader.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { WATCH_FORMAT, type Watch } from "../model/watch.ts";
import type { FetchedBody } from "../ports/fetcher.ts";
import type { Archive, ArchivedFile } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { fieldsOf } from "../readers/traits.ts";
import { type Reshaped, snapshotInColumns, wrapperInColumns } from "./columns.ts";
import { type Snapshot1, snapshotFrom1 } from "./format-1.ts";
import { checkFormat } from "./table.ts";

export const FILE_KINDS = ["wrappers", "snapshots", "cursors", "pages"] as const;
export type FileKind = (typeof FILE_KINDS)[number];

/** Each is a few kB. */
const MOST_WRAPPERS = 200;
/** A wrapper's file never changes, and every check of its watch needs it. */
const wrappersIn = once((_: Archive) => new LRUCache<string, StoredWrapper>({ max: MOST_WRAPPERS }));

/** Most pages pack into one chunk, and so need one trip to another thread. */
const PACKED_CHUNK_BYTES = 65_536;

export class MissingFile extends Error {
  override name = "MissingFile";
}

/** One watch's part of the archive. Files are gzipped and named by the hash of their content. */
export class WatchArchive {
  constructor(
    private readonly archive: Archive,
    private readonly watchId: string,
    /** Without it, snapshots have the columns that they were stored with. */
    private readonly watch: Reshaped = {},
  ) {}

  async putPage({ hash }: Capture, bytes: Uint8Array): Promise<void> {
    await this.archive.put(this.nameOf("pages", hash), await promisify(gzip)(bytes, { chunkSize: PACKED_CHUNK_BYTES }));
  }

  bytes({ hash }: Capture): Promise<Uint8Array> {
    return this.get("pages", hash);
  }

  async page({ hash, url, charset, currency, next, atMs }: Capture): Promise<RawPage & { url: string }> {
    return { bytes: await this.get("pages", hash), url, charset, currency, next, atMs };
  }

  putSnapshot(snapshot: Snapshot): Promise<string> {
    return this.putJson("snapshots", snapshot);
  }

  async snapshot(hash: string | null | undefined): Promise<Snapshot | undefined> {
    const stored = hash ? await this.json<Snapshot | Snapshot1>("snapshots", hash) : undefined;
    return stored && snapshotInColumns(stored.format === 1 ? snapshotFrom1(stored) : stored, this.watch);
  }

  putWrapper(wrapper: StoredWrapper): Promise<string> {
    return this.putJson("wrappers", wrapper);
  }

  async wrapper(watch: Watch, version = watch.wrapperVersion): Promise<StoredWrapper> {
    const hash = watch.versions[version - 1]?.hash ?? "none";
    const [wrappers, name] = [wrappersIn(this.archive), this.nameOf("wrappers", hash) + JSON.stringify(watch.columns)];
    const wrapper =
      wrappers.get(name) ?? wrapperInColumns(await this.json<StoredWrapper>("wrappers", hash), watch.columns);
    wrappers.set(name, wrapper);
    return wrapper;
  }

  /** For a file that is damaged, which a copy would otherwise name for as long as it is kept. */
  discard(kind: FileKind, hash: string): Promise<void> {
    return this.archive.delete([this.nameOf(kind, hash)]);
  }

  async clear(): Promise<void> {
    for (const kind of FILE_KINDS)
      for (const folder of [this.folderOf(kind), this.asideFolderOf(kind)]) await this.archive.deleteFolder(folder);
  }

  folderOf(kind: FileKind): string {
    return `${kind}/${this.watchId}/`;
  }

  /** Where a sweep holds a file before it deletes it. It can still be read there. */
  asideFolderOf(kind: FileKind): string {
    return `aside/${this.folderOf(kind)}`;
  }

  async find(kind: FileKind, hash: string): Promise<Buffer | undefined> {
    // A sweep may move the file back between the first two tries.
    for (const folder of [this.folderOf(kind), this.asideFolderOf(kind), this.folderOf(kind)]) {
      const bytes = await this.archive.get(`${folder}${hash}.gz`);
      if (bytes) return contentOf(bytes, hash);
    }
    return undefined;
  }

  async json<Data>(kind: FileKind, hash: string): Promise<Data> {
    const data = JSON.parse((await this.get(kind, hash)).toString());
    checkFormat(
      `The file ${this.nameOf(kind, hash)}`,
      data.format,
      kind === "wrappers" ? WRAPPER_FORMAT : WATCH_FORMAT,
    );
    return data;
  }

  async putJson(kind: FileKind, value: unknown): Promise<string> {
    const bytes = Buffer.from(JSON.stringify(value));
    const hash = sha256(bytes);
    await this.archive.put(this.nameOf(kind, hash), gzipSync(bytes));
    return hash;
  }

  private async get(kind: FileKind, hash: string): Promise<Buffer> {
    const bytes = await this.find(kind, hash);
    if (bytes) return bytes;
    throw new MissingFile(
      `The archive's file ${this.nameOf(kind, hash)} is lost or damaged. Restore it from a backup, or remove the watch and add it again.`,
    );
  }

  private nameOf(kind: FileKind, hash: string): string {
    return `${this.folderOf(kind)}${hash}.gz`;
  }
}

/** Undefined for a file that is damaged, which is as good as lost. */
export function contentOf(stored: Uint8Array, hash: string): Buffer | undefined {
  try {
    const content = gunzipSync(stored);
    return sha256(content) === hash ? content : undefined;
  } catch {
    return undefined;
  }
}

export function captureOf(
  { bytes, url, charset, currency, next, validators }: FetchedBody,
  askedUrl: string,
  atMs: number,
): Capture {
  return {
    hash: sha256(bytes),
    url,
    askedUrl: askedUrl === url ? undefined : askedUrl,
    charset,
    currency,
    next,
    validators,
    atMs,
  };
}

/** For a `catch` on a file that a sweep may have taken. */
export const ifSwept = (error: unknown): Promise<undefined> =>
  error instanceof MissingFile ? Promise.resolve(undefined) : Promise.reject(error);

/** A file's name within its folder, which begins with its hash. */
export const baseOf = ({ name }: ArchivedFile): string => name.slice(name.lastIndexOf("/") + 1);

export const archiveOf = ({ archive }: World, watch: Pick<Watch, "id"> & Reshaped): WatchArchive =>
  new WatchArchive(archive, watch.id, watch);

/** The fields of a watch's rows. */
export const columnsOf = async (world: World, watch: Watch): Promise<WrapperField[]> =>
  fieldsOf(watch, await wrapperOf(world, watch));

export const wrapperOf = (world: World, watch: Watch, version?: number): Promise<StoredWrapper> =>
  archiveOf(world, watch).wrapper(watch, version);
