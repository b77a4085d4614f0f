import { expect, it } from "vitest";
import { fakeClock } from "../support/clock.ts";
import { fetcherFor } from "../support/fetcher.ts";
import { startServer } from "../support/server.ts";

/** `answers` are written to the socket as they are, by path. `turns` numbers the connection of each request. */
async function site(answers = {}) {
  const [sockets, turns] = [[], []];
  const server = await startServer(({ socket, url }, response) => {
    if (!sockets.includes(socket)) sockets.push(socket);
    turns.push(sockets.indexOf(socket));
    if (answers[url]) socket.write(answers[url]);
    else response.end(`<p>${url}`);
  });
  const [fetcher, lease] = [fetcherFor(server, { clock: fakeClock(0) }), {}];
  async function fetch(path, more = {}, hostState = lease) {
    const fetched = await fetcher.fetchPage(
      { url: server.origin + path, delayMs: 0, ignoreRobots: true, ...more },
      hostState,
    );
    return fetched.ok ? String(fetched.bytes) : fetched.reason;
  }
  return { sockets, turns, fetch, hangUp: () => fetcher.hangUp(lease) };
}

it("keeps one connection for a lease, and closes it at the end", async () => {
  const { sockets, turns, fetch, hangUp } = await site();

  expect([await fetch("/a"), await fetch("/b"), await fetch("/c", {}, {})]).toEqual(["<p>/a", "<p>/b", "<p>/c"]);
  hangUp();

  expect(turns).toEqual([0, 0, 1]);
  await expect.poll(() => sockets[0].destroyed, { timeout: 5000 }).toBe(true);
});

it("posts on a new connection, since a post is never sent twice", async () => {
  const { turns, fetch } = await site();

  await fetch("/a");
  await fetch("/b", { body: "q=tea" });

  expect(turns).toEqual([0, 1]);
});

const OK = "HTTP/1.1 200 OK\r\n";
const STRAY = `${OK}content-length: 8\r\n\r\n<p>stray`;

it.each([
  ["runs on past its length", `${OK}content-length: 4\r\n\r\n<p>a${STRAY}`],
  ["states its end in two ways", `${OK}content-length: 9\r\ntransfer-encoding: chunked\r\n\r\n4\r\n<p>a\r\n0\r\n\r\n`],
])("takes nothing more from a connection whose answer %s", async (_, answer) => {
  const { turns, fetch } = await site({ "/a": answer });

  await fetch("/a");

  expect([await fetch("/b"), turns]).toEqual(["<p>/b", [0, 1]]);
});

it("drops a kept connection on which the server speaks unasked", async () => {
  const { sockets, fetch } = await site();
  await fetch("/a");

  sockets[0].write(STRAY);
  await expect.poll(() => sockets[0].destroyed, { timeout: 5000 }).toBe(true);

  expect(await fetch("/b")).toBe("<p>/b");
});
