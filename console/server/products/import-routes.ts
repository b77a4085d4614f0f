import { randomUUID } from "node:crypto";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { readCatalog } from "../../../shared/app/catalog.ts";
import { errorText, InputError } from "../../../shared/app/errors.ts";
import {
  type CatalogState,
  COLUMN_MEANINGS,
  COLUMN_ROLES,
  type ColumnRole,
  catalogState,
  type Imported,
  type ImportPlan,
  importCatalog,
  MAX_SHEET_MEGABYTES,
  type ProductSheet,
  planImport,
  productSheetOf,
  readNewPages,
  readSheetRows,
  restoreCatalog,
  type SourceRow,
  samplesOf,
} from "../../../shared/app/import-catalog.ts";
import { settingsFrom } from "../../../shared/app/settings.ts";
import { Text } from "../../../shared/app/use-cases/inputs.ts";
import { missing } from "../api/parameters.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import { CONSOLE } from "../http/wording.ts";
import type { CheckRuns } from "../views/check-runs.ts";
import type { MatrixCache } from "./matrix-cache.ts";

/** The one route that takes a body as large as a sheet. */
export const SHEET_UPLOAD = "/catalog/sheets";

/** How a sheet is read. It has a `plan` or a `refusal`. */
export interface SheetPreview {
  fileName: string;
  /** `role` is null where nothing can be said, in a sheet that is refused. */
  columns: { header: string; samples: string[]; role: ColumnRole | null }[];
  meanings: Record<ColumnRole, string>;
  /** That of the prices, if the sheet, the owner or an earlier import names one. */
  currency: string | null;
  /** The first of those on cells that cannot be used, and how many there are. */
  warnings: string[];
  warningCount: number;
  plan: ImportPlan | null;
  refusal: string | null;
}

/** The last import that this server made, and how far it has read the new pages. */
export interface ImportRun extends Pick<Imported, "products" | "added" | "repriced" | "removed"> {
  id: string;
  isReading: boolean;
  done: number;
  total: number;
  /** Pages that are left to the schedule, and those that gave no offer. */
  left: number;
  failed: number;
  warning: string | null;
  canUndo: boolean;
}

interface Upload {
  fileName: string;
  rows: SourceRow[];
}

const [MOST_UPLOADS, MOST_WARNINGS] = [3, 20];

const Reading = z.strictObject({ roles: z.record(Text, z.enum(COLUMN_ROLES)).optional(), currency: Text.optional() });
const Import = Reading.extend({
  every: Text.optional(),
  render: z.boolean().optional(),
  ignoreRobots: z.boolean().optional(),
});

export function importRoutes(cache: MatrixCache, runs: CheckRuns): Hono {
  const uploads = new LRUCache<string, Upload>({ max: MOST_UPLOADS });
  const imports = new Imports(cache, runs);
  const uploadOf = ({ req }: Context): Upload => {
    const upload = uploads.get(req.param("id") ?? "");
    if (!upload) throw missing("The server no longer has this sheet. Choose the file again.");
    return upload;
  };
  return new Hono()
    .post(SHEET_UPLOAD, bodyLimit({ maxSize: MAX_SHEET_MEGABYTES << 20, onError: tooLarge }), async (context) => {
      const { name } = queryOf(context, z.strictObject({ name: Text.min(1) }));
      const rows = await readSheetRows(new Uint8Array(await context.req.arrayBuffer()), name);
      const id = randomUUID();
      uploads.set(id, { fileName: name, rows });
      return context.json({ id }, 201);
    })
    .post("/catalog/sheets/:id/preview", async (context) =>
      context.json(await previewOf(cache, uploadOf(context), await bodyOf(context, Reading))),
    )
    .post("/catalog/sheets/:id/import", async (context) =>
      context.json({ run: await imports.start(uploadOf(context), await bodyOf(context, Import)) }),
    )
    .get("/catalog/import", (context) => context.json({ run: imports.last }))
    .post("/catalog/import/undo", async (context) => {
      await imports.undo();
      return context.json({ run: null });
    });
}

const tooLarge = (context: Context): Response =>
  context.json({ error: `The file is over ${MAX_SHEET_MEGABYTES} MB. Keep only the rows that are needed.` }, 413);

const currencyIn = ({ currency }: z.output<typeof Reading>): string | undefined =>
  currency ? settingsFrom({ currency }).currency : undefined;

function sheetOf({ rows, fileName }: Upload, reading: z.output<typeof Reading>): ProductSheet {
  return productSheetOf(rows, fileName, { roles: reading.roles, currency: currencyIn(reading) });
}

async function previewOf(
  { world }: MatrixCache,
  upload: Upload,
  reading: z.output<typeof Reading>,
): Promise<SheetPreview> {
  const { roles = {} } = reading;
  const columnsWith = (sheet?: ProductSheet): SheetPreview["columns"] => {
    const headed = sheet?.columns.filter(({ header }) => header);
    return samplesOf(upload.rows, { roles }).map((column, at) => ({ ...column, role: headed?.[at]?.role ?? null }));
  };
  const known = { fileName: upload.fileName, meanings: COLUMN_MEANINGS };
  try {
    const sheet = sheetOf(upload, reading);
    const stated = sheet.products.find(({ price }) => price)?.price?.currency;
    return {
      ...{
        ...known,
        columns: columnsWith(sheet),
        currency: stated ?? (await readCatalog(world.table))?.currency ?? null,
      },
      ...{ warnings: sheet.warnings.slice(0, MOST_WARNINGS), warningCount: sheet.warnings.length },
      ...{ plan: await planImport(world, sheet), refusal: null },
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const refusal = errorText(CONSOLE, error);
    return { ...known, columns: columnsWith(), currency: null, warnings: [], warningCount: 0, plan: null, refusal };
  }
}

/** An import answers once the products are stored. Their pages are read afterwards, whether or not anyone looks on. */
class Imports {
  last: ImportRun | null = null;
  private before: CatalogState | undefined;
  private stop = async (): Promise<void> => {};

  constructor(
    private readonly cache: MatrixCache,
    private readonly runs: CheckRuns,
  ) {}

  async start(upload: Upload, { roles, currency: typed, ...settings }: z.output<typeof Import>): Promise<ImportRun> {
    const { world } = this.cache;
    const [sheet, currency] = [sheetOf(upload, { roles, currency: typed }), currencyIn({ currency: typed })];
    await this.stop();
    const before = await catalogState(world);
    const imported = await importCatalog(world, { sheet, choices: currency ? { currency } : {}, settings });
    const { products, added, repriced, removed, warning } = imported;
    this.before = before;
    this.last = {
      ...{
        id: randomUUID(),
        products,
        added,
        repriced,
        removed,
        warning: warning?.evidence ?? null,
        canUndo: !!before,
      },
      ...{ isReading: true, done: 0, total: 0, left: 0, failed: 0 },
    };
    this.cache.forget();
    this.read(imported, this.last);
    return this.last;
  }

  async undo(): Promise<void> {
    if (!this.before) throw new InputError("There is no import to undo. Import the earlier sheet instead.");
    await this.stop();
    await restoreCatalog(this.cache.world, this.before);
    [this.last, this.before] = [null, undefined];
    this.cache.forget();
  }

  private read(imported: Imported, run: ImportRun): void {
    const stopping = new AbortController();
    const reading = this.runs.alongside(async (closing) => {
      const onPage = (done: number, total: number): void => {
        for (const signal of [closing, stopping.signal]) signal.throwIfAborted();
        Object.assign(run, { done, total });
      };
      const ending = await readNewPages(this.cache.world, imported, { onPage }).catch((error: Error) => ({
        warning: `Not all new pages were read, and the schedule will read the rest. ${errorText(CONSOLE, error)}`,
      }));
      this.cache.forget();
      Object.assign(run, ending, { isReading: false });
    });
    this.stop = () => {
      stopping.abort();
      return reading;
    };
  }
}
