import { parseAllDocuments } from "yaml";
import { decodeText, lineAt, refusalAt } from "../../files/source.ts";
import { isMembers, type Members } from "../../json.ts";

/** Above any list of jobs that a person keeps, and still parsed in seconds. */
const MOST_MEGABYTES = 10;
/** Each job may well name the same few anchors. */
const MOST_ALIASES = 1000;

function textOf(bytes: Uint8Array, fileName: string): string {
  if (bytes.length > MOST_MEGABYTES * 1e6)
    throw refusalAt(fileName, undefined, `the file is over ${MOST_MEGABYTES} MB, which no list of jobs is.`);
  return decodeText(bytes, fileName);
}

/** Every value is text, as it was written. The parser's own messages quote the line, which may hold a password. */
function documentsIn(text: string, fileName: string): unknown[] {
  const options = { schema: "failsafe", customTags: ["null" as const], merge: true, uniqueKeys: false };
  return parseAllDocuments(text, { ...options, prettyErrors: false, logLevel: "silent" }).flatMap((document) => {
    const [error] = document.errors;
    const refusal = (offset: number, fault: string) =>
      refusalAt(fileName, lineAt(text, offset), `this is not YAML that urlwatch could read (${fault}).`);
    if (error) throw refusal(error.pos[0], error.code.toLowerCase().replaceAll("_", " "));
    try {
      return [document.toJS({ maxAliasCount: MOST_ALIASES })].filter(Boolean);
    } catch {
      throw refusal(document.range[0], "an alias is unknown, or there are too many");
    }
  });
}

const LINE_OF_A_LIST = /^(?:\||[a-z]+:\/\/)/i;

/** The oldest form has a job a line: an address, perhaps with a body to post, or a command after a bar. */
function jobsInLines(text: string): Members[] | undefined {
  const lines = text.split("\n").flatMap((line) => (/^\s*(?:#|$)/.test(line) ? [] : line.trim()));
  if (!LINE_OF_A_LIST.test(lines[0] ?? "")) return undefined;
  return lines.map((line) => {
    const [, url, data] = /^(\S+)\s*(.*)$/s.exec(line) ?? [];
    return line.startsWith("|") ? { command: line } : { url, data };
  });
}

export function readJobs(bytes: Uint8Array, fileName: string): unknown[] {
  const text = textOf(bytes, fileName);
  const jobs = jobsInLines(text) ?? documentsIn(text, fileName).flat();
  const hasKey = (...keys: string[]): boolean => jobs.some((job) => isMembers(job) && keys.some((key) => key in job));
  if (hasKey("url", "navigate", "command")) return jobs;
  const fault = hasKey("report", "job_defaults")
    ? "these are urlwatch's settings. Give its jobs, which are in urls.yaml."
    : hasKey("watches")
      ? "this is a watch file already, and can be applied as it is."
      : "there are no jobs in it. Give urlwatch's urls.yaml, or a backup of changedetection.io.";
  throw refusalAt(fileName, undefined, fault);
}

export function readConfig(bytes: Uint8Array, fileName: string): Members {
  const [config = {}] = documentsIn(textOf(bytes, fileName), fileName);
  if (isMembers(config)) return config;
  throw refusalAt(fileName, undefined, "these are not urlwatch's settings.");
}
