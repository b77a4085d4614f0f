import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import type { Noise } from "./noise.ts";
import type { Kind } from "./shop-pages.ts";

export const LOOPBACK = "127.0.0.0/8";
/** In each round after the first, one page in so many has a new price. */
const CHANGES_ONE_IN = 50;

export interface SiteOptions {
  hosts: number;
  /** They take turns: the page `n` is of the kind `n % kinds.length`. */
  kinds: Kind[];
  noise?: Noise;
  /** Pages repeat after so many. */
  products?: number;
  answerMs?: number;
  folder?: string;
  robots?: string;
}

export type Site = Awaited<ReturnType<typeof startSite>>;

const addressOf = (host: number): string => `127.1.${Math.floor(host / 250)}.${(host % 250) + 1}`;

/** Shops on loopback addresses of their own. No two bodies are the same, and none has a validator. */
export async function startSite(options: SiteOptions) {
  const { hosts, kinds, noise = "adverts", products = Infinity, answerMs = 0, folder = "p" } = options;
  const { robots = "User-agent: *\nDisallow: /basket\n" } = options;
  const requests = new Map<string | undefined, number>();
  const state = { round: 0, pages: 0, bytes: 0, changed: 0 };
  const serve: RequestListener = async ({ url = "", headers: { host } }, response) => {
    requests.set(host, (requests.get(host) ?? 0) + 1);
    if (answerMs) await setTimeout(answerMs);
    if (url === "/robots.txt") return void response.end(robots);
    const n = Number(url.split("-").at(-1));
    const phase = (n * 7 + Math.floor(n / 1000)) % CHANGES_ONE_IN;
    const cutsBy = (round: number): number => Math.floor((phase + round) / CHANGES_ONE_IN);
    const kind = kinds[n % kinds.length] as Kind;
    const body = kind.body(n % products, cutsBy(state.round), noise);
    state.pages++;
    state.bytes += body.length;
    if (state.round && !kind.isFixed && cutsBy(state.round) > cutsBy(state.round - 1)) state.changed++;
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", "content-length": body.length }).end(body);
  };
  const servers = Array.from({ length: hosts }, (_, host) => createServer(serve).listen(0, addressOf(host)));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const origins = servers.map((server, host) => `http://${addressOf(host)}:${(server.address() as AddressInfo).port}`);
  return {
    /** What was served since the round began. */
    state,
    kinds,
    /** How many each host has had. */
    requests,
    urlOf: (n: number, host = n % hosts): string => `${origins[host]}/${folder}/item-${n}`,
    begin: (round: number): void => void Object.assign(state, { round, pages: 0, bytes: 0, changed: 0 }),
    close: (): Promise<unknown> => Promise.all(servers.map(close)),
  };
}

function close(server: Server): Promise<unknown> {
  server.close().closeAllConnections();
  return once(server, "close");
}
