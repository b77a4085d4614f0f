import type { Context } from "hono";
import type { z } from "zod";
import { InputError } from "../../../shared/app/errors.ts";

export async function bodyOf<Schema extends z.ZodType>({ req }: Context, schema: Schema): Promise<z.output<Schema>> {
  const text = await req.text();
  return checked(schema, parseJson(text || "{}"));
}

export function queryOf<Schema extends z.ZodType>({ req }: Context, schema: Schema): z.output<Schema> {
  const { token: _token, ...query } = req.query();
  return checked(schema, query);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError("The body is not JSON.");
  }
}

function checked<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => (path.length ? `${path.join(".")}: ` : "") + message);
  throw new InputError(`${faults.slice(0, 5).join("; ")}.`);
}
