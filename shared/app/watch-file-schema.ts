import { z } from "zod";
import { CATALOG, CHANNEL, FILE_FORMAT, FOR_EDITORS, type Keys, LINK, REPORT, WATCH } from "../watch-file/keys.ts";
import { EXPORT } from "./filed-exports.ts";

type Json = Record<string, unknown>;

/** The reader takes every value as the text that was typed, where an editor sees a number or a boolean. */
const TEXT = { type: ["string", "number", "boolean"], pattern: "\\S" };

function schemaOfKey(key: z.ZodType): Json {
  const { $schema: _, ...schema } = z.toJSONSchema(key, {
    io: "input",
    target: "draft-7",
    override({ zodSchema, jsonSchema }) {
      const isText = jsonSchema.type === "string" && !jsonSchema.enum;
      const json = FOR_EDITORS.get(zodSchema)?.json ?? (isText ? TEXT : undefined);
      for (const name of json ? Object.keys(jsonSchema) : ["description", "propertyNames"]) delete jsonSchema[name];
      Object.assign(jsonSchema, json);
    },
  });
  return { description: `${FOR_EDITORS.get(key)?.about} It takes ${key.description}.`, ...schema };
}

function objectOf(keys: Keys, more: Json, own: Record<string, Json> = {}): Json {
  const properties = Object.entries(keys).map(([name, key]) => [name, { ...schemaOfKey(key), ...own[name] }]);
  return { type: "object", properties: Object.fromEntries(properties), additionalProperties: false, ...more };
}

const eachRequired = (...keys: string[]): Json[] => keys.map((key) => ({ required: [key] }));

const listOf = (description: string, items: Json): Json => ({ description, type: "array", items });

/** The JSON Schema of a watch file, as editors see it: with aliases and merges resolved, and with YAML's own types. */
export function watchFileSchema(): Json {
  const report = objectOf(REPORT, { anyOf: eachRequired("notify", "out"), not: { required: ["at", "cron"] } });
  const kinds = {
    channels: listOf("Named channels for alerts.", objectOf(CHANNEL, { required: ["name", "address"] })),
    watches: listOf(
      "The watches.",
      objectOf(WATCH, { required: ["name"], anyOf: eachRequired("url", "urls", "shop") }),
    ),
    catalog: {
      description: "Your own products, to compare with competitors'. With false, pruning removes the catalogue.",
      anyOf: [objectOf(CATALOG, { oneOf: eachRequired("file", "watch") }, { report }), { const: false }],
    },
    links: listOf(
      "Your answers on which things are one product.",
      objectOf(LINK, { oneOf: eachRequired("same", "different") }),
    ),
    exports: listOf("Exports that run on a schedule.", objectOf(EXPORT, { required: ["name", "out"] })),
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A wrapwatch watch file",
    type: "object",
    properties: {
      format: { description: "The version of the file's format.", enum: [FILE_FORMAT, String(FILE_FORMAT)] },
      ...kinds,
      files: {
        description: "The text of files that are named above, by their paths. They count in place of those on disk.",
        type: "object",
        additionalProperties: { type: "string" },
      },
    },
    patternProperties: { "^x-": { description: "Free to hold anchors." } },
    additionalProperties: false,
    anyOf: eachRequired(...Object.keys(kinds)),
  };
}
