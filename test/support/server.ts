import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

export interface TestServer {
  /** Such as `http://127.0.0.1:40123`. */
  origin: string;
  port: number;
  /** Every request so far, in order. */
  requests: { path: string; headers: IncomingHttpHeaders }[];
  close(): Promise<void>;
}

/** Serves `listener` on a free loopback port. */
export async function startServer(listener: RequestListener): Promise<TestServer> {
  const requests: TestServer["requests"] = [];
  const server = createServer((request, response) => {
    requests.push({ path: request.url ?? "", headers: request.headers });
    listener(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    origin: `http://127.0.0.1:${port}`,
    port,
    requests,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Answers by path and query, a string as an HTML page, and 404 otherwise. The table may be changed between requests. */
export function routes(table: Record<string, string | RequestListener>): RequestListener {
  return (request, response) => {
    const route = table[request.url ?? ""] ?? reply(404);
    (typeof route === "string" ? reply(200, {}, route) : route)(request, response);
  };
}

export function reply(
  status: number,
  headers: Record<string, string> = {},
  body: string | Uint8Array = "",
): RequestListener {
  return (_request, response) => {
    response.writeHead(status, { "content-type": "text/html; charset=utf-8", ...headers }).end(body);
  };
}
