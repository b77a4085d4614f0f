import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { InputError } from "../../../shared/app/errors.ts";

export interface Listening {
  origin: string;
  close(): Promise<void>;
}

export const LOOPBACK = "127.0.0.1";
const EVERYWHERE = ["0.0.0.0", "::"];

export async function listen(answer: RequestListener, port: number, host = LOOPBACK): Promise<Listening> {
  const server = createServer(answer);
  await once(server.listen(port, host), "listening").catch((error) => refuse(error, host, port));
  const shown = EVERYWHERE.includes(host) ? LOOPBACK : isIPv6(host) ? `[${host}]` : host;
  return {
    origin: `http://${shown}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function refuse({ code }: NodeJS.ErrnoException, host: string, port: number): never {
  if (code === "EADDRINUSE") throw new InputError(`Port ${port} is in use. Choose another with --port, or 0 for any.`);
  throw new InputError(`Cannot listen on ${host}, port ${port} (${code}). Check --host and --port.`);
}
