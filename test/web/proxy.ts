import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** A CONNECT proxy that reaches only loopback, asks for `login` if one is given, and closes when the test ends. */
export async function startProxy({ login = "", isMute = false } = {}) {
  const tunnels: { target: string; headers: IncomingHttpHeaders }[] = [];
  const sockets: Socket[] = [];
  const server = createServer().on("connect", ({ url: target = "", headers }, socket: Socket) => {
    tunnels.push({ target, headers });
    sockets.push(socket.on("error", () => {}));
    if (isMute) return;
    if (login && headers["proxy-authorization"] !== `Basic ${btoa(login)}`) {
      socket.end("HTTP/1.1 407 No\r\ncontent-length: 0\r\n\r\n");
      return;
    }
    const onward = connect(Number(target.split(":").at(-1)), "127.0.0.1", () => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    });
    sockets.push(onward.on("error", () => socket.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address() as AddressInfo;
  return { port, origin: `http://127.0.0.1:${port}`, tunnels };
}
