import { decodedText, linesOf } from "../sitemaps/text-stream.ts";
import type { PageTally } from "./levels.ts";

/** A file that is read as it comes, already unpacked. */
export interface LineFile {
  name: string;
  bytes: () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export interface LineCounts {
  lines: number;
  badLines: number;
}

/** What some files hold of each site that was asked for, and how well each file could be read. */
export interface Tallied {
  bySite: Map<string, PageTally>;
  files: (LineCounts & { name: string })[];
}

/** Real dumps hold whole pages in one literal. A longer line loses its end, and so counts as bad. */
const LONGEST_LINE = 16_000_000;

/** Gives each line that is not blank or a comment to `take`, which says whether it could be read. */
export async function readLines(source: LineFile, take: (line: string) => boolean): Promise<LineCounts> {
  const counts = { lines: 0, badLines: 0 };
  for await (const lines of linesOf(decodedText(source.bytes()), LONGEST_LINE)) {
    for (const line of lines) {
      counts.lines++;
      if (!take(line)) counts.badLines++;
    }
  }
  return counts;
}
