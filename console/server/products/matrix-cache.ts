import { LRUCache } from "lru-cache";
import type { Watch, World } from "../../../shared/app/basics.ts";
import { type Catalog, readCatalog } from "../../../shared/app/catalog.ts";
import { recentChecks, selectWatches } from "../../../shared/app/history.ts";
import { type Known, remembering, rowsOfWatches, threadedMatcher, type WatchRows } from "../../../shared/app/links.ts";
import { overviewOfCatalog, overviewOfShops } from "../../../shared/app/report.ts";
import { Memo } from "../views/memo.ts";
import { Matrix } from "./matrix.ts";

/** The catalogue's products, or those that several shops have. By default the former, if there is a catalogue. */
export interface Scope {
  of?: "catalog" | "shops" | undefined;
  /** The field that names a product in every shop. */
  by?: string | undefined;
}

export interface ScopedMatrix {
  matrix: Matrix;
  of: "catalog" | "shops";
  hasCatalog: boolean;
}

interface Watches {
  watches: Watch[];
  /** What was kept is void once this changes. */
  key: string;
  /** It changes when a check finds news. */
  stamp: string;
}

const MOST_MATRICES = 2;
/** A check has the time of its first page, so one that commits now need not be the newest. */
const CHECKS_IN_A_STAMP = 10;
/** A matrix that took longer to make is shown, with its time, while the next is made. */
const SLOW_MS = 1000;

/** Keeps a large matrix between requests, its rows until a check finds news, and its matches until a name changes. */
export class MatrixCache {
  readonly match = remembering(threadedMatcher());
  private rows: Memo<WatchRows>;
  private matrices: Memo<Matrix>;
  private slow = new LRUCache<string, Matrix>({ max: MOST_MATRICES });

  constructor(readonly world: World) {
    this.rows = new Memo(world.clock, 1);
    this.matrices = new Memo(world.clock, MOST_MATRICES);
  }

  /** After an answer, which its giver must see at once. */
  forgetLinks(): void {
    this.matrices = new Memo(this.world.clock, MOST_MATRICES);
    this.slow = new LRUCache({ max: MOST_MATRICES });
  }

  forget(): void {
    this.rows = new Memo(this.world.clock, 1);
    this.forgetLinks();
  }

  async get({ of, by }: Scope): Promise<ScopedMatrix> {
    const [stored, watches] = [await readCatalog(this.world.table), await this.watches()];
    const catalog = of === "shops" ? undefined : stored;
    const [key, slow, world] = [JSON.stringify([catalog ?? by, watches.key]), this.slow, this.world];
    const make = async (): Promise<Matrix> => {
      const startMs = world.clock.nowMs();
      const made = await this.make(catalog, watches, by).finally(() => slow.delete(key));
      if (world.clock.nowMs() - startMs >= SLOW_MS) slow.set(key, made);
      return made;
    };
    const fresh = this.matrices.get(key, make, watches.stamp);
    const matrix = slow.get(key) ?? (await fresh);
    return { matrix, of: catalog ? "catalog" : "shops", hasCatalog: !!stored };
  }

  /** What need not be read or matched again. */
  async known(given?: Watches): Promise<Known> {
    const { watches, key, stamp } = given ?? (await this.watches());
    return {
      match: this.match,
      read: await this.rows.get(key + stamp, () => rowsOfWatches(this.world, watches), stamp),
    };
  }

  private async make(catalog: Catalog | undefined, given: Watches, by: string | undefined): Promise<Matrix> {
    const [{ world }, known] = [this, await this.known(given)];
    return new Matrix(
      await (catalog
        ? overviewOfCatalog(world, catalog, known)
        : overviewOfShops(world, given.watches, { by, ...known })),
    );
  }

  private async watches(): Promise<Watches> {
    const watches = await selectWatches(this.world, { all: true });
    const checks = await Promise.all(watches.map((watch) => recentChecks(this.world, watch, CHECKS_IN_A_STAMP)));
    const states = watches.map(({ id, name, wrapperVersion, paused, columns }) => [
      id,
      name,
      wrapperVersion,
      paused,
      columns,
    ]);
    return { watches, key: JSON.stringify(states), stamp: `checks ${checks.flat().map(({ id }) => id)}` };
  }
}
