import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { readPage } from "../page/decode.ts";
import type { Page } from "../page/page.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import type { Archive, Fetched } from "./ports.ts";
import type { Capture, Snapshot, Watch } from "./records.ts";

type Kind = "pages" | "snapshots" | "wrappers";

const KINDS: Kind[] = ["pages", "snapshots", "wrappers"];

/** One watch's part of the archive. Files are gzipped and named by the hash of their content. */
export class WatchArchive {
  constructor(
    private readonly archive: Archive,
    private readonly watchId: string,
  ) {}

  /** `stored` are captures that are in the archive already, so that an unchanged page costs no write. */
  async putPage(
    { bytes, url, charset, validators }: Fetched & { ok: true },
    atMs: number,
    stored: (Capture | null | undefined)[] = [],
  ): Promise<Capture> {
    const hash = hashOf(bytes);
    if (!stored.some((capture) => capture?.hash === hash))
      await this.archive.put(this.nameOf("pages", hash), gzipSync(bytes));
    return { hash, url, charset, validators, atMs };
  }

  bytes({ hash }: Capture): Promise<Uint8Array> {
    return this.get("pages", hash);
  }

  async page({ hash, url, charset }: Capture): Promise<Page> {
    return readPage({ bytes: await this.get("pages", hash), url, charset });
  }

  putSnapshot(snapshot: Snapshot): Promise<string> {
    return this.putJson("snapshots", snapshot);
  }

  async snapshot(hash: string | null | undefined): Promise<Snapshot | undefined> {
    return hash ? JSON.parse((await this.get("snapshots", hash)).toString()) : undefined;
  }

  putWrapper(wrapper: Wrapper): Promise<string> {
    return this.putJson("wrappers", wrapper);
  }

  async wrapper(watch: Watch, version = watch.wrapperVersion): Promise<Wrapper> {
    return JSON.parse((await this.get("wrappers", watch.versions[version - 1]?.hash ?? "none")).toString());
  }

  async clear(): Promise<void> {
    for (const kind of KINDS) await this.archive.deleteFolder(`${kind}/${this.watchId}/`);
  }

  private async putJson(kind: Kind, value: unknown): Promise<string> {
    const bytes = Buffer.from(JSON.stringify(value));
    const hash = hashOf(bytes);
    await this.archive.put(this.nameOf(kind, hash), gzipSync(bytes));
    return hash;
  }

  private async get(kind: Kind, hash: string): Promise<Buffer> {
    const name = this.nameOf(kind, hash);
    const bytes = await this.archive.get(name);
    if (!bytes)
      throw new Error(`The archive has lost ${name}. Restore it from a backup, or remove the watch and add it again.`);
    return gunzipSync(bytes);
  }

  private nameOf(kind: Kind, hash: string): string {
    return `${kind}/${this.watchId}/${hash}.gz`;
  }
}

const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");
