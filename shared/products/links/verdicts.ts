import { sha256 } from "../../hash.ts";
import type { Product, Side, Verdict } from "../../model/catalog.ts";
import type { World } from "../../ports/world.ts";
import { CATALOG, VERDICT } from "../../store/catalog.ts";
import { all, update } from "../../store/table.ts";

/** A row of the owner's own shop keeps the id that it has as a row. */
export const sideOfProduct = ({ id }: Pick<Product, "id">): Side => ({ id });

/** Short enough to type, and the same whichever way round the two are. */
export const linkIdOf = (a: Side, b: Side): string => sha256([a.id, b.id].sort().join("\n")).slice(0, 10);

const namesOf = ({ id, alias }: Side): string[] => (alias ? [id, alias] : [id]);

/** The owner's answers. */
export class Verdicts {
  private readonly byPair = new Map<string, Verdict>();

  /** Of two on one pair, the later counts. */
  constructor(readonly all: Verdict[]) {
    for (const verdict of all.toSorted((a, b) => a.atMs - b.atMs))
      for (const key of Verdicts.keysOf(...verdict.sides)) this.byPair.set(key, verdict);
  }

  static async of({ table }: World): Promise<Verdicts> {
    return new Verdicts((await all<Verdict>(table, CATALOG, { prefix: VERDICT })).map(({ data }) => data));
  }

  private static keysOf(a: Side, b: Side): string[] {
    return namesOf(a).flatMap((one) => namesOf(b).map((other) => [one, other].sort().join("\n")));
  }

  get count(): number {
    return this.all.length;
  }

  /** Undefined if the owner has not said. */
  on(a: Side, b: Side): boolean | undefined {
    return this.find(a, b)?.isSame;
  }

  find(a: Side, b: Side): Verdict | undefined {
    const key = this.byPair.size ? Verdicts.keysOf(a, b).find((one) => this.byPair.has(one)) : undefined;
    return key === undefined ? undefined : this.byPair.get(key);
  }

  /** The pairs, by their places, on which the owner has said this. */
  pairs(left: Side[], right: Side[], isSame: boolean): [number, number][] {
    const verdicts = this.all.filter((one) => one.isSame === isSame);
    const finderIn = (sides: Side[]): ((side: Side) => number | undefined) => {
      const places = new Map(
        verdicts.length ? sides.flatMap((side, at) => namesOf(side).map((name) => [name, at])) : [],
      );
      return ({ id, alias = "" }) => places.get(id) ?? places.get(alias);
    };
    const [inLeft, inRight] = [finderIn(left), finderIn(right)];
    return verdicts.flatMap(({ sides: [a, b] }): [number, number][] => {
      const [at, to] =
        inLeft(a) !== undefined && inRight(b) !== undefined ? [inLeft(a), inRight(b)] : [inLeft(b), inRight(a)];
      const isFound = at !== undefined && to !== undefined;
      return isFound && this.on(left[at] as Side, right[to] as Side) === isSame ? [[at, to]] : [];
    });
  }
}

export async function saveVerdict({ table, clock }: World, sides: [Side, Side], isSame: boolean): Promise<void> {
  const data: Verdict = { sides, isSame, atMs: clock.nowMs() };
  await update<Verdict>(table, { partition: CATALOG, id: VERDICT + linkIdOf(...sides) }, () => ({ data }));
}

/** Also what was said of the two under the ids that they had before a rename. */
export async function forgetVerdict({ table }: World, sides: [Side, Side]): Promise<void> {
  const stored = await all<Verdict>(table, CATALOG, { prefix: VERDICT });
  const meant = stored.filter(({ data }) => new Verdicts([data]).find(...sides));
  await table.delete(meant.map(({ partition, id }) => ({ partition, id })));
}
