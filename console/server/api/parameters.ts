import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { type Period, parsePeriod, type Watch, type World } from "../../../shared/app/basics.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { isNameTaken, watchNamed } from "../../../shared/app/history.ts";

const MOST_PER_PAGE = 500;
const LONGEST_NAME = 128;

export const Text = z.string().max(500);
const limit = z.coerce.number().int().min(1).max(MOST_PER_PAGE).default(50);

export const SEARCH = { search: Text.optional(), offset: z.coerce.number().int().min(0).default(0), limit };
export const PAGING = {
  cursor: z
    .string()
    .regex(/^[\w-]{1,250}$/, "Not a cursor")
    .optional(),
  limit,
};
export const PERIOD = { since: Text.optional(), until: Text.optional() };

export function periodOf({ clock }: World, { since, until }: { since?: string; until?: string }): Period {
  try {
    return parsePeriod(since, until, clock.nowMs());
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message.replace(/--(?=since|until)/g, "")) : error;
  }
}

export const missing = (message: string): HTTPException => new HTTPException(404, { message });

/** The watch that the path names. */
export async function watchOf(world: World, { req }: Context): Promise<Watch> {
  const name = req.param("name") ?? "";
  if (name.length > LONGEST_NAME || !(await isNameTaken(world, name)))
    throw missing(`There is no watch named "${name.slice(0, LONGEST_NAME)}".`);
  return watchNamed(world.table, name);
}

/** The row that the path names. */
export function refOf({ req }: Context): string {
  const ref = req.param("ref") ?? "";
  if (!/^\w{1,64}-\w{1,64}$/.test(ref)) throw missing("There is no history of that row.");
  return ref;
}
