/** What a probe needs of a stack beyond its store. */
export interface ProbeKit {
  /** Puts the probe's page where the stack can fetch it, or replaces it, and gives its address. */
  publish(html: string): Promise<string>;
  withdraw(): Promise<void>;
  /** Has the stack export a watch to a place of no consequence. Gives the number of files that it wrote and read back. */
  export(watchId: string): Promise<number>;
  close(): void;
}
