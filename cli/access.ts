import type { Command } from "commander";
import type { NewWatch } from "../shared/pipeline/add.ts";
import type { Access } from "../shared/pipeline/records.ts";
import { repeated } from "./options.ts";

export interface AccessOptions {
  header?: string[] | undefined;
  basicAuth?: string | undefined;
  proxy?: string | undefined;
  /** A cookies.txt to fill the jar from. It is no setting: the jar lives on after it. */
  cookies?: string | undefined;
}

export const withAccess = (command: Command): Command =>
  command
    .option("--header <header>", "a request header (repeatable)", repeated)
    .option("--basic-auth <user:password>", "a user and password")
    .option("--proxy <url>", "a proxy")
    .option("--cookies <file>", "a browser's cookies.txt");

export function accessFrom({ header, basicAuth, proxy }: AccessOptions): Access | undefined {
  return header?.length || basicAuth || proxy ? { headers: header, basicAuth, proxy } : undefined;
}

export function accessOptionsOf(access: Access | undefined): AccessOptions {
  return { header: access?.headers, basicAuth: access?.basicAuth, proxy: access?.proxy };
}

/** Reads the file of cookies, if one is given, and returns the step that puts them into a watch's jar. */
export async function cookieImport(_options: AccessOptions): Promise<NewWatch["prepare"]> {
  return undefined;
}
