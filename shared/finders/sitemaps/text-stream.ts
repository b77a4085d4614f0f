import { pipeline, Readable } from "node:stream";
import { DecodeStream } from "encoding-sniffer";

/** A server's charset is passed over: these formats ask for UTF-8, and servers say Latin-1 unasked. */
export const DECODING = { defaultEncoding: "utf-8" };

/** An error of `bytes` is thrown to whoever reads the result. */
export function decodedText(bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncIterable<string> {
  return pipeline(Readable.from(bytes, { objectMode: false }), new DecodeStream(DECODING), () => {});
}

/** Trimmed lines, a batch at a time, without blank ones and `#` comments. One longer than `longest` may lose text. */
export async function* linesOf(pieces: AsyncIterable<string>, longest: number): AsyncGenerator<string[]> {
  const kept = (lines: string[]): string[] =>
    lines.map((line) => line.trim()).filter((line) => line && line[0] !== "#");
  let rest = "";
  for await (const piece of pieces) {
    const lines = piece.split(/[\r\n]/);
    lines[0] = rest.length > longest ? rest : rest + lines[0];
    rest = lines.pop() as string;
    yield kept(lines);
  }
  yield kept([rest]);
}
