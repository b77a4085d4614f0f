/** A piece of a long string keeps all of that in memory. Its copy does not. */
export const copyOf = (text: string): string => ` ${text}`.slice(1);

const LONGEST_KEY = 300;

/** Makes a pure function of a text work out each result once. A site repeats its classes and links on every page. */
export function remembered<Result>(work: (text: string) => Result, most = 5000): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    if (text.length > LONGEST_KEY) return work(text);
    if (results.size >= most) results.clear();
    const key = copyOf(text);
    const result = work(key);
    results.set(key, result);
    return result;
  };
}
