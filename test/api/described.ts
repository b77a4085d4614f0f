import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { openConsole } from "../console/harness.ts";

export const operationsOf = ({ paths }) =>
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
  );

/** A client may meet members that the description lacks. A test may not. */
const closed = (_key: string, value) =>
  value?.type === "object" && value.properties && value.additionalProperties === undefined
    ? { ...value, additionalProperties: false }
    : value;

/** A client that knows only the description, and holds each request and each response against it. */
export async function openApi(world, options = {}) {
  const server = await openConsole(world, options);
  const description = JSON.parse(JSON.stringify((await server.call("/openapi.json")).body), closed);
  const ajv = new Ajv2020({ strict: false, formats: { "date-time": /^\d{4}-\d\d-\d\dT[\d:.]+Z$/ } });
  ajv.addSchema(description, "api");
  const faultsOf = (schema: object, value: unknown) => {
    const validate = ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"api#/')));
    return validate(value) ? [] : validate.errors;
  };
  const operations = new Map(operationsOf(description).map((operation) => [operation.operationId, operation]));
  const succeeded = new Set<string>();

  async function ask(id: string, input = {}, signal?: AbortSignal) {
    const { path, method, parameters, requestBody, responses } = operations.get(id);
    const url = new URL(
      `${server.origin}/api${path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(input[name]))}`,
    );
    const sent = { ...input };
    for (const { name, in: place } of parameters) {
      if (place === "query" && name in input)
        for (const one of [input[name]].flat()) url.searchParams.append(name, one);
      delete sent[name];
    }
    if (!requestBody) expect(sent).toEqual({});
    const headers = { authorization: `Bearer ${server.token}` };
    const response = await fetch(url, { method, headers, body: requestBody && JSON.stringify(sent), signal });
    const [type, bytes] = [
      response.headers.get("content-type").split(";")[0],
      Buffer.from(await response.arrayBuffer()),
    ];
    const promised = responses[response.status];
    expect(promised, `${id} answered ${response.status}: ${bytes}`).toBeDefined();
    const { content } = promised.$ref ? description.components.responses[promised.$ref.split("/").at(-1)] : promised;
    expect(Object.keys(content)).toContain(type);
    const { schema } = content[type];
    const lines = () =>
      String(bytes)
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    const body = !schema ? bytes : type === "application/json" ? JSON.parse(String(bytes)) : lines();
    if (schema) expect(faultsOf(schema, body), `the answer of ${id}`).toEqual([]);
    if (response.ok && requestBody)
      expect(faultsOf(requestBody.content["application/json"].schema, sent), `the body of ${id}`).toEqual([]);
    if (response.ok) succeeded.add(id);
    return { status: response.status, headers: response.headers, body };
  }

  /** The result of an operation that must succeed, however long it takes. */
  async function get(id: string, input = {}) {
    const isLong = operations.get(id).responses[429];
    const { status, body } = await ask(id, isLong ? { wait: 600, ...input } : input);
    expect(status, `${id}: ${body.error}`).toBeLessThan(300);
    return body;
  }

  return { ...server, description, ask, get, untried: () => [...operations.keys()].filter((id) => !succeeded.has(id)) };
}
