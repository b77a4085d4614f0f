import { useEffect, useState } from "preact/hooks";
import type { WatchDetail } from "../../server/api/watches.ts";
import { type Loaded, useApi } from "../services/api.ts";
import { watchPath } from "../services/router.ts";
import { REFRESH_MS } from "./change-list.tsx";

const CLOSELY_MS = 2000;
/** Each answer costs a read of every page's record, and a larger shop's bar hardly moves in that time. */
const MOST_PAGES = 1000;

const isOnTheMove = ({ survey, paused }: WatchDetail): boolean =>
  !paused && !!survey && survey.read < survey.pages && survey.pages <= MOST_PAGES;

/** Asks more often while a new shop is being read, which would otherwise seem stuck. */
export function useWatch(name: string): Loaded<WatchDetail> {
  const [isClose, setClose] = useState(false);
  const loaded = useApi<WatchDetail>(watchPath(name), isClose ? CLOSELY_MS : REFRESH_MS);
  useEffect(() => setClose(!!loaded.data && isOnTheMove(loaded.data)), [loaded.data]);
  return loaded;
}
