import { useEffect, useState } from "preact/hooks";
import { setParameters, useLocation } from "../services/router.ts";

const PAUSE_MS = 150;

/** A search box whose text reaches the address, and so the server, when typing pauses. */
export function useSearch(): { search: string; box: { value: string; onChange(value: string): void } } {
  const search = useLocation().searchParams.get("search") ?? "";
  const [value, onChange] = useState(search);
  useEffect(() => onChange((typed) => (typed.trim() === search ? typed : search)), [search]);
  useEffect(() => {
    if (value.trim() === search) return undefined;
    const timer = setTimeout(() => setParameters({ search: value.trim(), offset: null }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return { search, box: { value, onChange } };
}
