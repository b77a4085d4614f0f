/** A file that is made as it is read, once. */
export interface Download {
  /** A name to save it under. */
  name: string;
  mediaType: string;
  bytes: AsyncIterable<Uint8Array>;
}

export async function* inOnePiece(bytes: Uint8Array): AsyncIterable<Uint8Array> {
  yield bytes;
}
