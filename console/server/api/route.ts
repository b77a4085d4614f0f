import type { Wording } from "../../../shared/app/errors.ts";
import type { UseCase } from "../../../shared/app/use-cases/use-case.ts";
import { CONSOLE } from "../http/wording.ts";

/** A use case at an address. Its input is the path's parameters, with the query's or else the body's members. */
export interface Route {
  /** As in `POST /watches/{watch}/pause`. */
  at: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
  does: UseCase;
  status?: 200 | 201 | 202;
  /** It is run as a task, which the caller need not wait for. Its operation's id names a use case of the core. */
  isLong?: boolean;
  /** Its body may hold files, and be as large as they are. */
  takesFiles?: boolean;
  /** By default a program's. */
  wording?: Wording;
  /** Forgets what the server has kept, and that this outdates. */
  after?(): void;
}

/** By their operations' ids. */
export type Routes = Record<string, Route>;

/** The largest sheet, in base64. */
export const FILE_MEGABYTES = 42;

export function partsOf({ at }: Route): { method: string; path: string; parameters: string[]; hasBody: boolean } {
  const [method = "", path = ""] = at.split(" ");
  const parameters = path.match(/(?<=\{)\w+/g) ?? [];
  return { method, path, parameters, hasBody: method !== "GET" && method !== "DELETE" };
}

export const allWith = (shared: Partial<Route>, routes: Routes): Routes =>
  Object.fromEntries(Object.entries(routes).map(([id, route]) => [id, { ...shared, ...route }]));

/** For those whose errors the console's screens show. */
export const onScreen = (routes: Routes): Routes => allWith({ wording: CONSOLE }, routes);
