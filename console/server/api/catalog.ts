import { putCatalogBack, type RemovedCatalog, removeCatalog } from "../../../shared/app/catalog.ts";
import { InputError } from "../../../shared/app/errors.ts";
import * as use from "../../../shared/app/use-cases/all.ts";
import { NoCatalog, shownCatalog, WithCatalog } from "../../../shared/app/use-cases/catalog.ts";
import { Nothing } from "../../../shared/app/use-cases/inputs.ts";
import { useCase } from "../../../shared/app/use-cases/use-case.ts";
import { onScreen, type Routes } from "./route.ts";

/** The server keeps a catalogue that was removed, so that it can be brought back. */
export function catalogRoutes(after: () => void): Routes {
  let removed: RemovedCatalog | undefined;
  const remove = useCase({
    ...{ summary: use.removeCatalog.summary, input: Nothing, output: NoCatalog },
    async run({ world }) {
      removed = await removeCatalog(world);
      return { catalog: null };
    },
  });
  const restore = useCase({
    ...{
      summary: "Bring back the catalogue that was removed since the server started",
      input: Nothing,
      output: WithCatalog,
    },
    async run({ world }) {
      if (!removed) throw new InputError("The removed products are no longer held. Import their sheet again.");
      const catalog = await putCatalogBack(world, removed);
      removed = undefined;
      return { catalog: await shownCatalog(world, catalog) };
    },
  });
  return onScreen({
    catalog: { at: "GET /catalog", does: use.catalog },
    editCatalog: { at: "PATCH /catalog", does: use.editCatalog },
    useOwnShop: { at: "POST /catalog/shop", does: use.useOwnShop },
    removeCatalog: { at: "DELETE /catalog", does: remove, after },
    restoreCatalog: { at: "POST /catalog/restore", does: restore, after },
  });
}
