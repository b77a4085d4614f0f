import type { Call } from "../../test/support/stack/calls.ts";
import { type DeployedStack, OWNER } from "../../test/support/stack/deploy.ts";
import type { Invocation } from "../../test/support/stack/functions.ts";
import type { Answer } from "../../test/support/stack/gateway.ts";
import type { Json } from "../../test/support/stack/template.ts";
import { LaggingIndex } from "./lagging-index.ts";
import type { Usage } from "./prices.ts";

/** CloudWatch Logs counts so many bytes for each line besides its text. */
const LINE_OVERHEAD_BYTES = 26;
/** DynamoDB stores so many bytes for each item besides its attributes. */
const ITEM_OVERHEAD_BYTES = 100;

/** Assumed, for a call to a service in the same region. */
const CALL_MS: Record<string, number> = { dynamodb: 5, s3: 25, sqs: 10, sns: 20 };
/** A function has a whole core from this much memory on, and its share of one below. */
const CORE_MB = 1769;

const bytesOf = (item: Json = {}): number =>
  Object.entries<Json>(item).reduce(
    (sum, [name, { S, N, B }]) => sum + name.length + Buffer.byteLength(S ?? N ?? B, B ? "base64" : "utf8"),
    0,
  );

const placeOf = (item: Json): string | undefined => item.lane && `${item.lane.S} ${item.dueAt.N}`;

/** Counts what AWS would bill for the calls and invocations of a stack's functions. */
export class Meter {
  usage: Usage = {};
  /** By operation. */
  calls: Record<string, number> = {};
  lines: Json[] = [];
  cpuMs = 0;
  readonly index = new LaggingIndex();
  /** Of the invocation in hand. */
  #callsMs = 0;
  /** A write is billed by the larger of the old item and the new, and moves the index if its place there differs. */
  readonly #items = new Map<string, { bytes: number; place: string | undefined }>();

  constructor(
    { hooks }: DeployedStack,
    private readonly takeWaitsMs: () => number,
  ) {
    hooks.onCall = (call, answer) => this.#call(call, answer);
    hooks.onInvocation = (invocation) => this.#invocation(invocation);
  }

  reset(): void {
    Object.assign(this, { usage: {}, calls: {}, lines: [], cpuMs: 0 });
  }

  /** For an item that was stored past the hooks. */
  know(item: Json): void {
    this.index.note(item);
    this.#items.set(`${item.pk.S} ${item.sk.S}`, { bytes: bytesOf(item), place: placeOf(item) });
  }

  add(line: keyof Usage, amount = 1): void {
    this.usage[line] = (this.usage[line] ?? 0) + amount;
  }

  #call({ caller, service, operation, input, request }: Call, { status, body }: Answer): void {
    if (caller === OWNER) {
      if (operation === "PutItem" && status === 200) this.know(input.Item);
      return;
    }
    this.calls[operation] = (this.calls[operation] ?? 0) + 1;
    this.#callsMs += CALL_MS[service] ?? 0;
    if (operation === "PutItem") this.#write(input.Item, status === 200);
    else if (operation === "GetItem" || operation === "Query") this.#read(input, JSON.parse(`${body}`));
    else if (operation === "GetObject" || operation === "HeadObject") this.add("S3 reads");
    else if (service === "s3") this.#store(request.length);
    else if (service === "sqs") this.add("SQS requests");
    else if (service === "sns") this.add("SNS publishes");
    else throw new Error(`${operation} has no price here.`);
  }

  #store(bytes: number): void {
    this.add("S3 writes and lists");
    this.add("S3 GB, kept a month", bytes / 1e9);
  }

  /** A write whose condition fails is billed too. */
  #write(item: Json, isWritten: boolean): void {
    const old = this.#items.get(`${item.pk.S} ${item.sk.S}`);
    const [bytes, place] = [bytesOf(item), placeOf(item)];
    this.add("Table write units", Math.ceil(Math.max(bytes, old?.bytes ?? 0) / 1024));
    if (!isWritten) return;
    if (place !== old?.place) this.add("Index write units", Number(!!place) + Number(!!old?.place));
    this.add("Table GB, kept a month", (bytes - (old?.bytes ?? -ITEM_OVERHEAD_BYTES)) / 1e9);
    this.know(item);
  }

  #read({ ConsistentRead }: Json, { Item, Items = [Item] }: Json): void {
    const bytes = Items.reduce((sum: number, item: Json) => sum + bytesOf(item), 0);
    this.add("Read units", Math.max(1, Math.ceil(bytes / 4096)) * (ConsistentRead ? 1 : 0.5));
  }

  /** Time is modelled, so that a busy machine does not lengthen it: the processor's, and then every wait. */
  #invocation({ id, error, event, result, memoryMb, cpuMs, lines }: Invocation): void {
    // The hosts of a batch, and those that a tick claims, make their calls side by side.
    const abreast = event.Records?.length ?? (result?.queued || 1);
    const durationMs = cpuMs * Math.max(1, CORE_MB / memoryMb) + this.takeWaitsMs() + this.#callsMs / abreast;
    this.#callsMs = 0;
    this.index.catchUp();
    if (error) this.lines.push({ level: "ERROR", error });
    this.add("Lambda requests");
    this.add("Lambda GB-seconds", ((memoryMb / 1024) * Math.ceil(durationMs)) / 1000);
    // Lambda receives and deletes each batch at the queue's price. The other functions are called by a schedule.
    if (/^(Check|Repair)/.test(id)) this.add("SQS requests", 2);
    else this.add("Scheduler calls");
    for (const line of lines) this.add("Log GB", (Buffer.byteLength(line) + LINE_OVERHEAD_BYTES) / 1e9);
    this.lines.push(...lines.map((line) => JSON.parse(line)));
    this.cpuMs += cpuMs;
  }
}
