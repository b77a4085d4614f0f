// The API's description in OpenAPI 3.1, whose schemas are JSON Schema as zod writes it.

import { z } from "zod";
import { VERSION } from "../../../shared/app/about.ts";
import type { UseCase } from "../../../shared/app/use-cases/use-case.ts";
import { Fault } from "../http/faults.ts";
import { USUAL_MEGABYTES } from "../http/input.ts";
import { FILE_MEGABYTES, partsOf, type Route, type Routes } from "./route.ts";
import { JSON_LINES } from "./serve-routes.ts";
import { MOST_RUNNING, Task, Waiting } from "./tasks.ts";

type Json = z.core.JSONSchema.JSONSchema;

const ABOUT = `What the command line does, over HTTP. Times are ISO 8601 in UTC, and answers may gain members.

An operation with a \`wait\` parameter may take long. If it has not ended by then, it answers 202 with a task, and goes \
on whether or not anyone asks after it.

No request names a file of the server. A file comes in the body with its content, and goes back as a download.`;

const FAULTS = {
  400: ["Invalid", "A parameter or the body is wrong or unknown. Nothing was changed."],
  401: ["NoToken", "The token is missing or wrong."],
  403: ["Foreign", "The Host or the Origin is not allowed."],
  404: ["NotFound", "There is no such watch, row, change, channel, link, export or task."],
  409: ["NameTaken", "Another watch or channel has that name."],
  413: ["TooLarge", `The body is over ${USUAL_MEGABYTES} MB, or ${FILE_MEGABYTES} MB where it may hold files.`],
  429: ["Busy", `${MOST_RUNNING} long operations are running already.`],
  500: ["Failed", "A fault of wrapwatch or its store."],
  502: ["BadPage", "A site's page could not be fetched or read."],
} as const;

/** Collects the schemas that have an id, and refers to them. */
class Components {
  readonly schemas: Record<string, unknown> = {};

  of(schema: z.ZodType, io: "input" | "output"): Json {
    // In a wrapper, the schema itself is referred to if it has an id.
    const whole = z.toJSONSchema(z.object({ it: schema }), { io, unrepresentable: "any", override: loosen(io) });
    const { properties, $defs } = JSON.parse(JSON.stringify(whole).replaceAll('"#/$defs/', '"#/components/schemas/'));
    for (const [id, one] of Object.entries<Json>($defs ?? {})) this.schemas[id] = { ...one, id: undefined };
    return properties.it;
  }

  json(schema: z.ZodType, io: "input" | "output"): object {
    return { "application/json": { schema: this.of(schema, io) } };
  }
}

/** An answer may gain members, and the limits of a safe integer are noise. */
const loosen =
  (io: "input" | "output") =>
  ({ jsonSchema }: { jsonSchema: Json }): void => {
    if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  };

/** `groups` are routes by their tags. */
export function describeApi(groups: Record<string, Routes>): Record<string, unknown> {
  const components = new Components();
  const paths: Record<string, object> = {};
  for (const [tag, routes] of Object.entries(groups))
    for (const [operationId, route] of Object.entries(routes)) {
      const { method, path } = partsOf(route);
      const operation = { operationId, tags: [tag], ...operationOf(route, components) };
      paths[path] = { ...paths[path], [method.toLowerCase()]: operation };
    }
  const content = components.json(Fault, "output");
  return {
    openapi: "3.1.0",
    info: { title: "wrapwatch", version: VERSION, description: ABOUT, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: "/api" }],
    security: [{ bearer: [] }, { token: [] }],
    tags: Object.keys(groups).map((name) => ({ name })),
    paths,
    components: {
      schemas: components.schemas,
      responses: Object.fromEntries(
        Object.values(FAULTS).map(([name, description]) => [name, { description, content }]),
      ),
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer", description: "The server's token." },
        token: { type: "apiKey", in: "query", name: "token", description: "The same, for a client without headers." },
      },
    },
  };
}

function operationOf(route: Route, components: Components): object {
  const { does, isLong, status = 200 } = route;
  const { parameters: inPath, hasBody } = partsOf(route);
  const isInPath = ([name]: [string, unknown]): boolean => inPath.includes(name);
  const members = Object.entries(does.input.shape);
  const inBody = hasBody ? members.filter((member) => !isInPath(member)) : [];
  const body = inBody.length ? components.of(z.strictObject(Object.fromEntries(inBody)), "input") : undefined;
  const inAddress = Object.fromEntries(hasBody ? members.filter(isInPath) : members);
  const running = { description: "It is still running.", content: components.json(z.object({ task: Task }), "output") };
  return {
    summary: does.summary,
    description: does.description,
    parameters: parametersOf(components.of(z.object({ ...inAddress, ...(isLong && Waiting.shape) }), "input"), inPath),
    requestBody: body && { required: !!body.required?.length, content: { "application/json": { schema: body } } },
    responses: { [status]: successOf(does, components), ...(isLong && { 202: running }), ...faultsOf(route) },
  };
}

const parametersOf = ({ properties = {}, required = [] }: Json, inPath: string[]): object[] =>
  Object.entries(properties as Record<string, Json>).map(([name, { description, ...schema }]) => ({
    ...{ name, in: inPath.includes(name) ? "path" : "query", required: required.includes(name) },
    ...{ description, schema },
  }));

function successOf({ gives }: UseCase, components: Components): object {
  if (gives.kind === "file")
    return {
      description: "A file.",
      content: Object.fromEntries(gives.mediaTypes.map((type) => [type.split(";")[0], {}])),
    };
  if (gives.kind === "value") return { description: "The result.", content: components.json(gives.schema, "output") };
  const schema = { type: "array", items: components.of(gives.schema, "output") };
  return { description: "The items, each as a line of JSON.", content: { [JSON_LINES]: { schema } } };
}

function faultsOf(route: Route): object {
  const { hasBody } = partsOf(route);
  const { shape } = route.does.input;
  const isPossible: Record<string, boolean> = {
    404: Object.keys(shape).length > 0,
    409: hasBody && "name" in shape,
    413: hasBody,
    429: !!route.isLong,
  };
  const possible = Object.entries(FAULTS).filter(([status]) => isPossible[status] ?? true);
  return Object.fromEntries(possible.map(([status, [name]]) => [status, { $ref: `#/components/responses/${name}` }]));
}
