import { LRUCache } from "lru-cache";
import type { WrapperField } from "../../../model/reader.ts";
import { newSkeleton, type Skeleton } from "../contexts/spots.ts";
import type { Pattern } from "../wrapper/wrapper.ts";
import type { Prospect } from "./match-record.ts";

/** The skeletons that a pattern has met, and what each may hold. It refers to no page, and serves for a site's next. */
export interface Layout {
  skeleton: Skeleton;
  prospects: Map<Skeleton, Prospect[]>;
}

/** Each takes about a kilobyte. */
const MOST_SKELETONS = 30_000;

/** Where ids differ from page to page, a layout would only grow. */
const layouts = new LRUCache<string, Layout>({ max: 200, maxSize: MOST_SKELETONS, maxEntrySize: MOST_SKELETONS / 6 });

/** Does `work` with the layout of this pattern, or of an equal one, since a pattern is copied between threads. */
export function withLayout<Result>(pattern: Pattern, fields: WrapperField[], work: (layout: Layout) => Result): Result {
  const key = JSON.stringify([pattern.values, fields]);
  const layout = layouts.get(key) ?? { skeleton: newSkeleton(), prospects: new Map() };
  layouts.delete(key);
  const result = work(layout);
  layouts.set(key, layout, { size: layout.skeleton.vocabulary.skeletons });
  return result;
}
