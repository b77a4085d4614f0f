// The log of the commands that keep running.
import { ExpectedError, InputError } from "../../shared/app/errors.ts";
import type { LogEvent } from "../../shared/app/events.ts";
import { textOfError } from "../wording/command-line.ts";
import { jsonLine, localTime, print, printProse, say } from "./terminal.ts";

export interface LogOptions {
  logFormat?: "text" | "json";
}

/** One thing that happened, for a collector and for a person. It is plain data, and can pass between threads. */
export interface Entry {
  fields: LogEvent;
  text: string;
  /** Sentences that go below the text. */
  why?: string | undefined;
  /** When it began, if that was not just now. */
  atMs?: number;
}

export interface Log {
  isJson: boolean;
  write(entry: Entry): void;
  /** A word on the command itself, which a person reads without its time. */
  notice(event: string, text: string, fields?: Partial<LogEvent>): void;
}

/** In text, everything goes to standard error, but for the checks of a command whose result they are. */
export function textLog(checksAreResult = false): Log {
  return {
    isJson: false,
    write({ fields, text, why, atMs = Date.now() }) {
      const isResult = checksAreResult && fields.event === "check";
      (isResult ? print : say)(`${localTime(atMs)}  ${text}`);
      if (why) (isResult ? printProse : say)(`  ${why}`);
    },
    notice: (_event, text) => say(text),
  };
}

function writeJson({ level, event, ...fields }: LogEvent): void {
  process.stdout.write(jsonLine({ time: new Date(), level, event, ...fields }));
}

const JSON_LOG: Log = {
  isJson: true,
  write: ({ fields }) => writeJson(fields),
  notice: (event, message, fields) => writeJson({ level: "INFO", event, ...fields, message }),
};

/** A fault is the program's own or its store's, never a site's. */
export function faultEntry(lead: string, thrown: unknown, event = "fault"): Entry {
  const cause = thrown instanceof Error ? thrown : new Error(String(thrown));
  const [error, stack] = [textOfError(cause), cause instanceof ExpectedError ? undefined : cause.stack];
  return { fields: { level: "ERROR", event, error, stack }, text: `${lead}: ${error}` };
}

/** Node writes its warnings as several lines of text, unless they are taken from it. */
export function catchWarnings(write: Log["write"]): void {
  process.removeAllListeners("warning").on("warning", ({ name, message }) => {
    write({ fields: { level: "WARN", event: "warning", name, message }, text: `${name}: ${message}` });
  });
}

/** Runs a command with its log. In JSON, what ends it is a line of the log too, and standard error stays empty. */
export async function withLog({ logFormat }: LogOptions, plain: Log, work: (log: Log) => Promise<void>): Promise<void> {
  if (logFormat !== "json") return work(plain);
  const fail = (error: unknown): void => {
    JSON_LOG.write(faultEntry("", error, "fatal"));
    process.exitCode = error instanceof InputError ? 2 : 1;
  };
  catchWarnings(JSON_LOG.write);
  process.on("uncaughtException", (error) => {
    fail(error);
    process.exit();
  });
  await Promise.resolve(JSON_LOG).then(work).catch(fail);
}
