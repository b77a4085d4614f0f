import type { Markup, PageNode } from "./page.ts";

/** What readers look for in a script before they take its body. Only add to the end: prints name them by their places. */
export const SIGNS = {
  /** A piece of the stream of server components that Next.js writes into a page. */
  chunk: /^self\.__next_f\.push\(/,
  data: /[[{]/,
  variants: /varia(nt|tion)|skus|sizes|combinations|simples|"option1"/i,
};

export type Sign = keyof typeof SIGNS;

/** A script that is not JSON-LD. It notes whether anything was made of its body. */
export class Script {
  isRead = false;

  constructor(
    readonly node: PageNode,
    private readonly source: Markup,
    readonly start: number,
    readonly end: number,
  ) {}

  get body(): string {
    this.isRead = true;
    return this.source.html.slice(this.start, this.end);
  }

  shows(sign: Sign): boolean {
    const isShown = SIGNS[sign].test(this.source.html.slice(this.start, this.end));
    this.source.signs.add(sign);
    this.isRead ||= isShown;
    return isShown;
  }
}
