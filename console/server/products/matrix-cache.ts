import type { Watch, World } from "../../../shared/app/basics.ts";
import { type Catalog, readCatalog } from "../../../shared/app/catalog.ts";
import { recentChecks, selectWatches } from "../../../shared/app/history.ts";
import { rememberingMatcher } from "../../../shared/app/links.ts";
import { overviewOfCatalog, overviewOfShops, type ProductOverview } from "../../../shared/app/report.ts";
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

const MOST_MATRICES = 2;
/** A check has the time of its first page, so one that commits now need not be the newest. */
const CHECKS_IN_A_STAMP = 3;

/** Keeps a large matrix between requests, and its matches for as long as no name changes. */
export class MatrixCache {
  readonly match = rememberingMatcher();
  private matrices: Memo<Matrix>;

  constructor(readonly world: World) {
    this.matrices = new Memo(world.clock, MOST_MATRICES);
  }

  /** After a change that its maker must see at once. */
  forget(): void {
    this.matrices = new Memo(this.world.clock, MOST_MATRICES);
  }

  async get({ of, by }: Scope): Promise<ScopedMatrix> {
    const { world } = this;
    const [stored, watches] = [await readCatalog(world.table), await selectWatches(world, { all: true })];
    const catalog = of === "shops" ? undefined : stored;
    const states = watches.map(({ id, name, wrapperVersion, paused }) => [id, name, wrapperVersion, paused]);
    const checks = await Promise.all(watches.map((watch) => recentChecks(world, watch, CHECKS_IN_A_STAMP)));
    const stamp = `checks ${checks.flat().map(({ id }) => id)}`;
    const make = async (): Promise<Matrix> => new Matrix(await this.overview(catalog, watches, by));
    const matrix = await this.matrices.get(JSON.stringify([catalog ?? by, states]), make, stamp);
    return { matrix, of: catalog ? "catalog" : "shops", hasCatalog: !!stored };
  }

  private overview(catalog: Catalog | undefined, watches: Watch[], by?: string): Promise<ProductOverview> {
    const { world, match } = this;
    if (catalog) return overviewOfCatalog(world, catalog, match);
    return overviewOfShops(world, watches, { by, match });
  }
}
