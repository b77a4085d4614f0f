// Runs `discover` on a million addresses from a loopback server, beside a baseline that reads the same files whole.
// Both must print the same lines. Time is CPU time, and memory the peak of the whole process.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";

const ADDRESSES = 1_000_000;
const TARGET_MB = 250;

interface Shape {
  files: number;
  /** What follows the product's number in its address, and its `lastmod` in its entry. */
  slug?: string;
  extension?: string;
  isPacked?: boolean;
}

const IMAGE = `<image:image><image:loc>https://cdn.example/${"i".repeat(170)}.jpg</image:loc></image:image>`;
/** The protocol allows a file 50,000 addresses and 52,428,800 bytes. */
const SHAPES: Record<string, Shape> = {
  "20 files": { files: 20 },
  "20 full files, images": { files: 20, extension: IMAGE.repeat(4).replace("i".repeat(70), ""), isPacked: true },
  "20 full files, long addresses": { files: 20, slug: "-tea".repeat(236) },
  "1 file, past the protocol": { files: 1, isPacked: true },
};

function sitemapOf({ files, slug = "", extension = "", isPacked }: Shape, file: number, origin: string): Buffer {
  const count = ADDRESSES / files;
  const entry = (_: unknown, index: number): string =>
    `<url><loc>${origin}/products/${file * count + index}${slug}</loc><lastmod>2026-05-01</lastmod>${extension}</url>\n`;
  const bytes = Buffer.from(`<urlset>\n${Array.from({ length: count }, entry).join("")}</urlset>`);
  fileMb = bytes.length / 2 ** 20;
  return isPacked ? gzipSync(bytes, { level: 1 }) : bytes;
}

function indexOf({ files }: Shape, origin: string): string {
  const entries = Array.from({ length: files }, (_, file) => `<sitemap><loc>${origin}/${file}</loc></sitemap>`);
  return `<sitemapindex>${entries.join("")}</sitemapindex>`;
}

async function trial(contender: string, origin: string): Promise<{ seconds: number; peakMb: number; digest: string }> {
  const child = spawn(process.execPath, [join(import.meta.dirname, "discover-trial.js"), contender, origin], {
    env: { WRAPWATCH_ALLOW_PRIVATE: "127.0.0.1" },
  });
  const digest = createHash("sha256");
  child.stdout.on("data", (chunk) => digest.update(chunk));
  const [said, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  if (status !== 0) throw new Error(`${contender} failed: ${said}`);
  return { ...JSON.parse(said.trim().split("\n").at(-1) as string), digest: digest.digest("hex") };
}

async function measure(shape: Shape): Promise<Record<string, number>> {
  const server = createServer(({ url = "" }, response) => {
    if (url === "/robots.txt") response.end("Sitemap: /sitemap.xml");
    else response.end(url === "/sitemap.xml" ? indexOf(shape, origin) : sitemapOf(shape, Number(url.slice(1)), origin));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const [ours, baseline] = [await trial("wrapwatch", origin), await trial("baseline", origin)];
  server.close();
  if (ours.digest !== baseline.digest) throw new Error("The contenders disagree on the pages.");
  if (ours.peakMb > TARGET_MB) process.exitCode = 1;
  return {
    "MiB a file": Number(fileMb.toFixed(1)),
    "CPU s": ours.seconds,
    "peak MB": ours.peakMb,
    "baseline CPU s": baseline.seconds,
    "baseline MB": baseline.peakMb,
  };
}

let fileMb = 0;
const figures: Record<string, Record<string, number>> = {};
for (const [name, shape] of Object.entries(SHAPES)) {
  if (name.includes(process.argv[2] ?? "")) figures[name] = await measure(shape);
}
console.log(`Discovery of a million addresses, which must take under ${TARGET_MB} MB`);
console.table(figures);
