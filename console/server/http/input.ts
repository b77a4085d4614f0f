import { isUtf8 } from "node:buffer";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { z } from "zod";
import { InputError } from "../../../shared/app/errors.ts";
import { checked } from "../../../shared/app/use-cases/use-case.ts";

export const USUAL_MEGABYTES = 1;

export const limitedTo = (megabytes: number): MiddlewareHandler =>
  bodyLimit({
    maxSize: megabytes << 20,
    onError: (context) => context.json({ error: `The body is over ${megabytes} MB.` }, 413),
  });

export const bodyOf = async <Schema extends z.ZodType>(context: Context, schema: Schema): Promise<z.output<Schema>> =>
  checked(schema, await jsonIn(context));

export const queryOf = <Schema extends z.ZodObject>(context: Context, schema: Schema): z.output<Schema> =>
  checked(schema, queryIn(context, schema));

export async function jsonIn({ req }: Context): Promise<object> {
  const body = parseJson(await req.arrayBuffer());
  if (typeof body === "object" && body && !Array.isArray(body)) return body;
  throw new InputError("The body must be a JSON object.");
}

/** Another encoding would garble a rule's or an example's currency sign. */
function parseJson(bytes: ArrayBuffer): unknown {
  if (!isUtf8(bytes)) throw new InputError("The body is not in UTF-8.");
  try {
    return JSON.parse(new TextDecoder().decode(bytes) || "{}");
  } catch {
    throw new InputError("The body is not JSON.");
  }
}

/** The parameters, each of the type that the schema has for it. What does not fit is left for the schema to refuse. */
export function queryIn({ req }: Context, { shape }: z.ZodObject): object {
  const { token: _, ...query } = req.queries();
  const typeAt = (name: string): string => (Object.hasOwn(shape, name) ? typeOf(shape[name]) : "");
  return Object.fromEntries(Object.entries(query).map(([name, texts]) => [name, typed(typeAt(name), texts)]));
}

const typeOf = ({ def }: z.ZodType): string => ("innerType" in def ? typeOf(def.innerType as z.ZodType) : def.type);

function typed(type: string, texts: string[]): unknown {
  const [text = ""] = texts;
  if (type === "array") return texts.flatMap((one) => one.split(","));
  if (type === "number" && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  return type === "boolean" && (text === "true" || text === "false") ? text === "true" : text;
}
