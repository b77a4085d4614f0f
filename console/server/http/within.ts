/** The work's result, or `ifLate` once the time is up. The work goes on either way. */
export function within<Result>(limitMs: number, work: Promise<Result>, ifLate: Result): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, limitMs, ifLate);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
