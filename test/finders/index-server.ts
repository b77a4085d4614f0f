import type { RequestListener } from "node:http";
import { capture } from "./studies.ts";

/** Answers as the Common Crawl index does. `pages` are the reply's pages, of which an empty one answers 404. */
export const indexWith =
  (pages: string[][]): RequestListener =>
  (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url ?? "", "http://127.0.0.1");
    const send = (status: number, body: unknown) => void response.writeHead(status).end(JSON.stringify(body));
    const page = pages[Number(query.get("page"))];
    if (pathname === "/collinfo.json") send(200, [{ id: "CC-MAIN-2025-33" }, { id: "CC-MAIN-2014-52" }]);
    else if (!/^\/CC-MAIN-(2025-33|2014-52)-index$/.test(pathname)) send(404, {});
    else if (query.has("showNumPages")) send(200, { pages: pages.length, pageSize: 5, blocks: pages.length });
    else if (!page) send(400, { message: `Page invalid: First Page is 0, Last Page is ${pages.length - 1}` });
    else if (!page.length) send(404, { message: `No Captures found for: ${query.get("url")}` });
    else
      response.writeHead(200, { "content-type": "text/x-ndjson" }).end(page.map((url) => `${capture(url)}\n`).join(""));
  };
