/** A folder, or a prefix in a bucket. Names are relative to it, with `/` between their parts. */
export interface Destination {
  /** The file's full path or address. */
  locate(name: string): string;
  /** Replaces the file at once, after its last byte; if `bytes` fails, the name is as it was. Gives the file's stamp. */
  write(name: string, bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<string>;
  /** A text that changes when the file does, or undefined if there is no such file. */
  stamp(name: string): Promise<string | undefined>;
  read(name: string): Promise<string | undefined>;
  delete(name: string): Promise<void>;
  close(): void;
}

export const isInS3 = (place: string): boolean => /^s3:\/\//i.test(place);
