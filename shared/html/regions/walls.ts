import { once, sumBy } from "../../lists.ts";
import type { Reason } from "../../reasons.ts";
import { findAmounts } from "../../values/amounts.ts";
import type { Meaning } from "../../values/words/languages/table.ts";
import { says } from "../../values/words/lexicon.ts";
import { hintsOf } from "../head.ts";
import { type Page, type PageNode, shownText, TEXT } from "../page.ts";
import { targetOf } from "../pager/controls.ts";
import { Zone, zonesAt } from "./zones.ts";

// Pages that stand in the place of the one that was asked for.

/** What protection services put on the pages that they serve themselves, and not on those that they let through. */
const CHALLENGES =
  /_cf_chl_opt|cf-browser-verification|cf-error-details|captcha-delivery\.com|px-captcha|_Incapsula_Resource\?(?!SWJIYLWA)|incapsula incident|reeseSkipExpirationCheck|awsWafCookieDomainList|\.awswaf\.com\/[^"']*captcha|errors\.edgesuite\.net|sec-if-cpt|bm-verify|KPSDK\.|TSPD_|bobcmn|ddos-guard\.net|validate\.perfdrive\.com|sucuri_cloudproxy|anubis_challenge|vercel security checkpoint|showcaptcha|_____tmd_____/i;
const CAPTCHAS = /g-recaptcha|h-captcha|cf-turnstile|captcha/i;
const QUEUES = /queueViewModel|queueit_?log|__cfwaitingroom|wait\.crowdhandler\.com|netfunnel/i;

/** Outside its frame, a wall has no more text than this. */
const MOST_TEXT = 1500;
const NEARLY_EMPTY = 200;
const MOST_LINKS = 12;

const WALLS = {
  "bot-check": { evidence: "The page is a bot check.", remedy: { do: "pass-bot-check" } },
  "waiting-room": { evidence: "The page is a waiting room.", remedy: { do: "wait" } },
  "login-page": { evidence: "The page is a login page.", remedy: { do: "sign-in" } },
  "empty-shell": { evidence: "The page is a shell that scripts have yet to fill.", remedy: { do: "render" } },
} as const;

function kindOf(page: Page): keyof typeof WALLS | undefined {
  const isContent = ({ order }: PageNode): boolean =>
    !(zonesAt(page, { order }) & (Zone.frame | Zone.hidden | Zone.choice));
  const texts = page.texts.filter(isContent);
  const length = sumBy(texts, ({ start, end }) => end - start);
  if (length > MOST_TEXT) return undefined;
  const lines = texts.map((node) => shownText(page, node));
  const saysSo = (meaning: Meaning): boolean => lines.some((line) => says(line, meaning, hintsOf(page).language));
  const links = page.nodes.filter((node) => node.tag === "a" && isContent(node)).length;
  const prices = findAmounts(lines.join("\n")).filter(({ symbol }) => symbol).length;
  const hasPassword = page.nodes.some(
    (node) =>
      node.attribute("type") === "password" && !(zonesAt(page, node.parent ?? page.root) & (Zone.frame | Zone.hidden)),
  );
  const heading = page.nodes.find(({ tag }) => tag === "h1");
  const isHeadedSignIn = !!heading && says(shownText(page, heading), "signIn", hintsOf(page).language);
  if (hasPassword && isHeadedSignIn) return "login-page";
  if (prices > 1 || (prices && links > 3)) return undefined;
  if (QUEUES.test(page.html) && links <= MOST_LINKS) return "waiting-room";
  if (CHALLENGES.test(page.html) && links <= MOST_LINKS && !prices) return "bot-check";
  if (prices) return undefined;
  if (saysSo("waitingRoom") && links <= MOST_LINKS) return "waiting-room";
  if (hasPassword) return "login-page";
  if (links > MOST_LINKS) return undefined;
  if (saysSo("botCheck") || (length < NEARLY_EMPTY && CAPTCHAS.test(page.html) && page.text.length < NEARLY_EMPTY))
    return "bot-check";
  if (isHeadedSignIn && page.nodes.some(({ tag }) => tag === "form")) return "login-page";
  const hasScripts = page.nodes.some((node) => node.tag === "script" && !node.attribute("type")?.includes("json"));
  const hasSocket = page.nodes.some(
    (node) =>
      node.start === node.end &&
      node.tag !== "script" &&
      (/^(root|app|__next|__nuxt|main|content)$/.test(node.attribute("id") ?? "") ||
        /^(main|app-root)$/.test(node.tag)),
  );
  return hasScripts && (saysSo("loading") || (hasSocket && length < NEARLY_EMPTY)) ? "empty-shell" : undefined;
}

/** A few words and no goods, as on a page that stands in for a whole site during maintenance. */
export function isNotice(page: Page): boolean {
  // What stands above the heading is the site's frame, however it is marked up.
  const from = page.nodes.find(({ tag }) => tag === "h1")?.order ?? 0;
  const content = page.nodes
    .slice(from)
    .filter(({ order }) => !(zonesAt(page, { order }) & (Zone.frame | Zone.hidden)));
  const text = content.flatMap((node) => (node.tag === TEXT ? shownText(page, node) : [])).join("\n");
  const links = content.filter((node) => node.tag === "a" && targetOf(page, node)).length;
  return text.length <= MOST_TEXT && links <= 1 && !findAmounts(text).some(({ symbol }) => symbol);
}

/** Why a page is not the site's own. Ask only of one that gave no rows that were taught, since a small page may say anything. */
export const wallOn: (page: Page) => Reason | null = once((page) => {
  const rule = kindOf(page);
  return rule ? { rule, ...WALLS[rule] } : null;
});
