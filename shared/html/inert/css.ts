export type AssetKind = "style" | "file";

/** The address under which the console serves a file that a page names, or undefined if it will not. */
export type AssetAddress = (address: string, base: string | undefined, kind: AssetKind) => string | undefined;

/** Written as runs, since a choice for each character overflows the stack on a font that is written into a sheet. */
const upTo = (ends: string): string => String.raw`[^${ends}\\]*(?:\\[^][^${ends}\\]*)*`;
const STRING = `"${upTo('"\\n')}"?|'${upTo("'\\n")}'?`;
const URL_CALL = String.raw`url\(\s*(?:${STRING}|${upTo(")")})\s*\)?`;
/** Real sheets are often malformed, so they are scanned and not parsed. Every end is optional, which keeps that linear. */
const TOKEN = new RegExp(String.raw`/\*[^]*?(?:\*/|$)|${URL_CALL}|${STRING}|@import\s*|image-set\(|\\[^]|[;{}]`, "gi");
const NOWHERE = 'url("data:,")';

/** A style sheet, or a `style` attribute, whose every address leads to the console. */
export function relayedCss(css: string, base: string | undefined, relay: AssetAddress): string {
  let within: "import" | "set" | undefined;
  return css.replace(TOKEN, (token) => {
    if (token.startsWith("/*")) return " ";
    const isAddress = /^url\(/i.test(token) || (/^["']/.test(token) && !!within);
    const kind = within === "import" ? "style" : "file";
    if (/^[@i]/i.test(token)) within = token.startsWith("@") ? "import" : "set";
    else if (/^[;{}]/.test(token) || within === "import") within = undefined;
    if (!isAddress) return token;
    const address = addressIn(token);
    const relayed = address.startsWith("#") ? address : relay(address, base, kind);
    return relayed ? `url("${relayed.replace(/["\\\n\r\f]/g, encodeURIComponent)}")` : NOWHERE;
  });
}

function addressIn(token: string): string {
  const inner = /^url\(/i.test(token) ? token.slice(4).replace(/\)$/, "").trim() : token;
  return inner
    .replace(/^["']|["']$/g, "")
    .replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (_, hex: string | undefined, sign: string) =>
      hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : sign,
    );
}
