import { DynamoDBClient } from "@aws-sdk/client-dynamodb";

const MOST_BYTES = { item: 400 * 1024, page: 1024 * 1024, pk: 2048, sk: 1024 };
const THROTTLES_EVERY = 97;

const bytesOf = (text = "") => Buffer.byteLength(text);
/** Names count too. A number takes fewer bytes than its digits. */
const sizeOf = (item): number =>
  Object.entries<{ S?: string; N?: string; B?: Uint8Array }>(item).reduce(
    (sum, [name, { S, N, B }]) => sum + bytesOf(name + (S ?? N ?? "")) + (B?.length ?? 0),
    0,
  );
const refusal = (name: string, message: string) => Object.assign(new Error(message), { name });

/** A client that meets the limits which the stand-in counts in characters, or does not have. `seen` counts them. */
export function strictDynamo(config) {
  const client = new DynamoDBClient(config);
  const seen = { puts: 0, largestItem: 0, overflows: 0, cutPages: 0, throttled: 0, unprocessed: 0 };
  const limits = {
    PutItemCommand(input, send) {
      const { Item: item } = input;
      if (sizeOf(item) > MOST_BYTES.item || ["pk", "sk"].some((key) => bytesOf(item[key].S) > MOST_BYTES[key]))
        throw refusal("ValidationException", "The item or its key is too large.");
      if (/^(rows|changes|history)#/.test(item.pk.S) && ++seen.puts % THROTTLES_EVERY === 0 && ++seen.throttled)
        throw refusal("ThrottlingException", "The partition is too busy.");
      seen.largestItem = Math.max(seen.largestItem, sizeOf(item));
      if (item.overflow) seen.overflows++;
      return send(input);
    },
    async QueryCommand(input, send) {
      const page = await send(input);
      let bytes = 0;
      const last = page.Items.findIndex((item) => {
        bytes += sizeOf(item);
        return bytes > MOST_BYTES.page;
      });
      if (last < 0 || input.IndexName) return page;
      seen.cutPages++;
      const { pk, sk } = page.Items[last];
      return { ...page, Items: page.Items.slice(0, last + 1), LastEvaluatedKey: { pk, sk } };
    },
    async BatchWriteItemCommand({ RequestItems }, send) {
      const [[name, requests]] = Object.entries<unknown[]>(RequestItems);
      await send({ RequestItems: { [name]: requests.slice(0, 20) } });
      seen.unprocessed += requests.slice(20).length;
      return { UnprocessedItems: { [name]: requests.slice(20) } };
    },
  };
  client.middlewareStack.add(
    (next, { commandName }) =>
      async (args) => {
        const send = async (input) => (await next({ ...args, input })).output;
        return { output: await (limits[commandName]?.(args.input, send) ?? send(args.input)), response: {} };
      },
    { step: "initialize" },
  );
  return { client, seen };
}
