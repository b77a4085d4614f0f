import { useEffect, useRef, useState } from "preact/hooks";
import type { Pair, Side } from "../../../shared/app/links.ts";
import type { Matches } from "../../server/products/matrix-routes.ts";
import { api, withQuery } from "../services/api.ts";
import { answer, answersSaved } from "./answers.ts";
import type { Scope } from "./scope.ts";

/** So many are fetched at once. The server works out the links anew only for the next batch. */
const BATCH = 200;

/** Null skips it. */
export type Reply = boolean | null;

interface Done {
  pair: Pair;
  reply: Reply;
  /** The other proposals that a yes has made idle. */
  settled: Pair[];
}

interface State {
  waiting: Pair[];
  /** How many more the server has. */
  beyond: number;
  done: Done[];
  isLoading: boolean;
  error?: string | undefined;
}

export interface Queue extends State {
  reply(reply: Reply): void;
  undo(): void;
  /** Also asks again about those that were skipped. */
  reload(): void;
}

export const sidesOf = ({ left, right }: Pair): [Side, Side] => [left.side, right.side];

const shopOf = ({ watch, url }: Pair["left"]): string =>
  `${watch} ${URL.canParse(url ?? "") && new URL(url as string).host}`;

/** A shop has a product once, so two proposals that share one end, and whose other ends are of one shop, cannot both hold. */
function areRivals(a: Pair, b: Pair): boolean {
  const waysOf = ({ left, right }: Pair) =>
    [
      [left, right],
      [right, left],
    ] as const;
  return waysOf(a).some(([end, other]) =>
    waysOf(b).some(([its, itsOther]) => end.side.id === its.side.id && shopOf(other) === shopOf(itsOther)),
  );
}

/** The next pair shows at once, and each key acts on the pair that the key before left, however fast they come. */
export function useQueue(scope: Scope): Queue {
  const state = useRef<State>({ waiting: [], beyond: 0, done: [], isLoading: true });
  const [, redraw] = useState({});
  const set = (change: Partial<State>): void => {
    state.current = { ...state.current, ...change };
    redraw({});
  };
  const load = async (): Promise<void> => {
    set({ isLoading: true, error: undefined });
    await answersSaved();
    const offset = state.current.done.filter(({ reply }) => reply === null).length;
    const { pairs, total } = await api<Matches>(withQuery("/matches", { ...scope, offset, limit: BATCH }));
    const seen = new Set([...state.current.waiting, ...state.current.done.map(({ pair }) => pair)].map(({ id }) => id));
    const waiting = [...state.current.waiting, ...pairs.filter(({ id }) => !seen.has(id))];
    set({ waiting, beyond: Math.max(0, total - offset - pairs.length), isLoading: false });
  };
  const more = (): void => void load().catch(({ message }: Error) => set({ isLoading: false, error: message }));
  const putBack = (one: Done): void => {
    const { waiting, done } = state.current;
    if (done.includes(one))
      set({ waiting: [one.pair, ...one.settled, ...waiting], done: done.filter((other) => other !== one) });
  };
  const reply = (given: Reply): void => {
    const [pair, ...rest] = state.current.waiting;
    if (!pair) return;
    const one = { pair, reply: given, settled: given ? rest.filter((other) => areRivals(pair, other)) : [] };
    const waiting = rest.filter((other) => !one.settled.includes(other));
    set({ waiting, done: [...state.current.done, one], error: undefined });
    if (given !== null)
      answer([sidesOf(pair)], given).catch(({ message }: Error) => {
        putBack(one);
        set({ error: `Your answer on "${pair.left.name}" was not saved, so it is asked again. ${message}` });
      });
    if (!waiting.length && state.current.beyond) more();
  };
  const undo = (): void => {
    const one = state.current.done.at(-1);
    if (!one) return;
    putBack(one);
    if (one.reply !== null)
      answer([sidesOf(one.pair)], null).catch(({ message }: Error) =>
        set({ error: `Your answer on "${one.pair.left.name}" was not taken back, and still stands. ${message}` }),
      );
  };
  const reload = (): void => {
    set({ waiting: [], done: state.current.done.filter((one) => one.reply !== null) });
    more();
  };
  useEffect(more, []);
  return { ...state.current, reply, undo, reload };
}
