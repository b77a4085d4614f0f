import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { type Browser, chromium } from "playwright-core";
import { printable } from "../fetch/fetch-error.ts";
import { renderError } from "./render-error.ts";

export interface Chromium {
  path: string;
  /** Flags that this build needs. With `--no-sandbox` among them, the sandbox is not tried. */
  args?: string[];
}

const LAUNCH_TIMEOUT_MS = 30_000;
const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
  "--js-flags=--max-old-space-size=1024",
  "--blink-settings=imagesEnabled=false",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // Without this, requests for loopback addresses would pass the proxy by.
  "--proxy-bypass-list=<-loopback>",
  // Chrome and its headless shell spell this differently.
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/** Lends a new browser that has no network: it resolves no names, and its proxy hangs up on everything. */
export async function withBrowser<Result>(
  program: Chromium,
  work: (browser: Browser) => Promise<Result>,
): Promise<Result> {
  const deadEnd = createServer((socket) => socket.destroy());
  await once(deadEnd.listen(0, "127.0.0.1"), "listening");
  let browser: Browser | undefined;
  try {
    browser = await launch(program, (deadEnd.address() as AddressInfo).port);
    return await work(browser);
  } finally {
    await browser?.close();
    deadEnd.close();
  }
}

async function launch({ path, args = [] }: Chromium, proxyPort: number): Promise<Browser> {
  const start = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({
      executablePath: path,
      args: [...args, ...FLAGS, `--proxy-server=http://127.0.0.1:${proxyPort}`],
      chromiumSandbox,
      timeout: LAUNCH_TIMEOUT_MS,
      // Signals are the caller's business. The browser ends with our end of its pipe.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  // Chromium has no sandbox for root, nor on a system that denies it user namespaces.
  const triesSandbox = process.getuid?.() !== 0 && !args.includes("--no-sandbox");
  try {
    return await start(triesSandbox).catch((error: unknown) => {
      if (triesSandbox && /No usable sandbox|sandboxing failed|SUID sandbox|new namespace/i.test(String(error)))
        return start(false);
      throw error;
    });
  } catch (error) {
    const complaint = [...String(error).matchAll(/\[err\] (.+)/g)].at(-1)?.[1];
    const detail = complaint ? ` (${printable(complaint)})` : "";
    throw renderError(
      `The browser ${printable(path)} did not start${detail}; reinstall it, or set WRAPWATCH_CHROMIUM to another.`,
    );
  }
}
