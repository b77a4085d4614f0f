import { unescape as percentDecode } from "node:querystring";
import { OptionError } from "../../errors.ts";
import { siteOf } from "../../values/link.ts";
import { fitsWildcards } from "../../web/fetch/wildcards.ts";

const MAX_ALTERNATIVES = 1000;

/**
 * Whether an address fits any of the globs, or there are none. `*` is any text, slashes included, and `{a,b}` is
 * either. `?` is itself, since addresses hold it. Letter case and percent-escapes make no difference.
 */
export function globMatcher(globs: string[]): (url: string) => boolean {
  if (!globs.length) return () => true;
  const tests = globs.flatMap((glob) => alternativesOf(plain(glob.trim()))).map(testOf);
  return (text) => {
    const url = new URL(text);
    const paths = (url.search ? [url.pathname, url.pathname + url.search] : [url.pathname]).map(plain);
    return tests.some((test) => paths.some((path) => test(siteOf(url), path)));
  };
}

const plain = (text: string): string => percentDecode(text).toLowerCase();

function alternativesOf(glob: string): string[] {
  const [choice, list = ""] = /\{([^{}]*)\}/.exec(glob) ?? /\/\*\*\//.exec(glob) ?? [];
  if (!choice) return [glob];
  const options = choice === "/**/" ? ["/", "/*/"] : list.split(",");
  const all = options.flatMap((option) => alternativesOf(glob.replace(choice, () => option)));
  if (all.length > MAX_ALTERNATIVES)
    throw new OptionError("match", `has more than ${MAX_ALTERNATIVES} alternatives. Use * in place of some.`);
  return all;
}

/** A glob starts at the host if it names one, at the root if it has a slash first, and otherwise at any segment. */
function testOf(glob: string): (site: string, path: string) => boolean {
  const bare = glob.replace(/^(?:[a-z*]+:\/\/)?(?:www\.)?/, "");
  // Without a wildcard, a glob names a page and all that is below it.
  const endings = bare.includes("*") ? [bare] : [bare, `${bare.replace(/\/$/, "")}/*`];
  const fitter = (start: string): ((text: string) => boolean) => {
    const patterns = endings.map((ending) => (start + ending).split(/\*+/));
    return (text) => patterns.some((parts) => fitsWildcards(parts, text));
  };
  const fits = fitter(/^[/*]/.test(bare) ? "" : "*/");
  const namesHost = bare !== glob || /^[^/]*[.:][^/]*\//.test(glob);
  return (site, path) => fits(path) || (namesHost && fits(`/${site}${path}`));
}
