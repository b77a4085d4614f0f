/** The counts are approximate, and may be a minute old. */
export interface QueueDepth {
  name: string;
  /** Null for a function that runs on a schedule, which has dead letters and no queue. */
  waiting: number | null;
  inFlight: number | null;
  deadLetters: number;
}

export interface Redriven {
  sentBack: number;
  /** Scheduled runs that failed. The next run does their work. */
  dropped: number;
}

/** A stack's queues, as its operator sees them. */
export interface Queues {
  depths(): Promise<QueueDepth[]>;
  /** Empties the dead-letter queues. */
  redrive(): Promise<Redriven>;
}
