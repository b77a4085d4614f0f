// Reading pages in other threads.

export { readerPool } from "../backends/local/reader-pool.ts";
