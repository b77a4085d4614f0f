import { useLayoutEffect } from "preact/hooks";
import { navigate } from "../services/router.ts";
import { CatalogSettings } from "./catalog-settings.tsx";
import { Import } from "./import.tsx";
import { Overview } from "./overview.tsx";
import { Review } from "./review.tsx";

export function Products({ part }: { part: string | undefined }) {
  if (part === "import") return <Import />;
  if (part === "matches") return <Review />;
  return part === "settings" ? <CatalogSettings /> : <Overview />;
}

/** Bookmarks of `/compare` lead to the same products. */
export function FromCompare() {
  useLayoutEffect(() => {
    const query = new URLSearchParams(location.search);
    query.set("of", "shops");
    // The screen that listens for moves is being drawn too.
    queueMicrotask(() => navigate(`/products?${query}`, { replace: true }));
  }, []);
  return null;
}
