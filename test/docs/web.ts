import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "../support/world.ts";
import { townOn } from "./town.ts";

const NTFY = "ntfy.sh";
const MAIL = "smtp.example";

function certificateFor(names: string[]) {
  const cwd = temporaryFolder();
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=guides -keyout key -out cert";
  const forNames = `subjectAltName=${names.map((name) => `DNS:${name}`)}`;
  execFileSync("openssl", [...request.split(" "), "-addext", forNames], { cwd, stdio: "ignore" });
  return { file: join(cwd, "cert"), key: readFileSync(join(cwd, "key")), cert: readFileSync(join(cwd, "cert")) };
}

async function portOf(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** The guides' sites, and stand-ins for ntfy and a mail server that keep what they hear, all on loopback. */
export async function startWeb() {
  const { file, ...keys } = certificateFor([...Object.keys(townOn(0)), NTFY, MAIL]);
  const web = { day: 0, heard: [] as string[], certificate: file };
  const sites = createServer(keys, async (request, response) => {
    if (request.headers.host === NTFY) {
      const { title, message } = (await json(request)) as Record<string, string>;
      web.heard.push(`${title}\n${message}`);
      return response.end('{"id":"1"}');
    }
    const body = townOn(web.day)[request.headers.host]?.[request.url];
    const isData = typeof body === "object";
    response.writeHead(body ? 200 : 404, { "content-type": isData ? "application/json" : "text/html; charset=utf-8" });
    return response.end(isData ? JSON.stringify(body) : body);
  });
  const mail = new SMTPServer({
    ...keys,
    secure: true,
    onAuth: ({ username }, _, done) => done(null, { user: username }),
    onData: async (stream, _, done) => done(null, `${web.heard.push(await text(stream))}`),
  });
  return Object.assign(web, { ports: { 443: await portOf(sites), 465: await portOf(mail.server) } });
}
