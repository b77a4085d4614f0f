import { pageOf } from "../../html/encode.ts";
import { hintsOf } from "../../html/head.ts";
import { type Page, shownText } from "../../html/page.ts";
import { wallOn } from "../../html/regions/walls.ts";
import type { Mark, Marks } from "../../model/login.ts";
import type { Fetched, FetchedBody } from "../../ports/fetcher.ts";
import { says } from "../../values/words/lexicon.ts";
import { secondFactorOn } from "./obstacles.ts";

// Whether a page was shown to a member or to a guest.

const OF_A_MEMBER: Mark[] = ["sign-out-words", "sign-out-link"];
const SIGN_OUT = /(log|sign)[-_]?(out|off)(?![a-z])/i;
const LONGEST_CAPTION = 60;
/** 419 and 440 are what some frameworks answer when a session has ended. */
const REFUSALS = [401, 403, 404, 410, 419, 440];

export const placeOf = (url: string): string => url.replace(/\/?([?#].*)?$/s, "");

/** Whether a failure may be the way in which a site turns a guest away. Any other is an outage, and tells nothing. */
export const mayBeWall = (fetched: Fetched): boolean =>
  !fetched.ok && (REFUSALS.includes(fetched.status ?? 0) || !!fetched.isRedirected || fetched.failure === "step");

export function isMarkup({ bytes }: Pick<FetchedBody, "bytes">): boolean {
  return /^\s*<(?!\?xml(?![\s\S]*<html)|urlset|sitemapindex|rss|feed)/i.test(
    new TextDecoder().decode(bytes.subarray(0, 1024)),
  );
}

export function marksOn(fetched: Fetched, loginUrl: string | undefined): Mark[] {
  if (!fetched.ok) return ["wall"];
  if (!isMarkup(fetched)) return [];
  const page = pageOf(fetched);
  const captions = page.texts
    .filter(({ start, end }) => end - start <= LONGEST_CAPTION)
    .map((node) => shownText(page, node));
  const saysSo = (meaning: "signIn" | "signOut"): boolean =>
    captions.some((caption) => says(caption, meaning, hintsOf(page).language));
  const links = linksOn(page);
  const marks: Record<Mark, boolean> = {
    wall: wallOn(page)?.rule === "login-page" || !!secondFactorOn(page),
    password: page.nodes.some((node) => node.tag === "input" && node.attribute("type") === "password"),
    "sign-in-words": saysSo("signIn"),
    "sign-in-link": !!loginUrl && links.some((link) => !SIGN_OUT.test(link) && placeOf(link) === placeOf(loginUrl)),
    "sign-out-words": saysSo("signOut"),
    "sign-out-link": links.some((link) => SIGN_OUT.test(link)),
  };
  return (Object.keys(marks) as Mark[]).filter((mark) => marks[mark]);
}

function linksOn({ nodes, base }: Page): string[] {
  return nodes.flatMap((node) => {
    const link = node.tag === "a" ? node.attribute("href") : node.tag === "form" ? node.attribute("action") : undefined;
    return link && !link.startsWith("#") && URL.canParse(link, base) ? new URL(link, base).href : [];
  });
}

/** Many themes hold both "Sign in" and "Sign out" at all times, so only a difference is a sign. */
export function marksBetween(guest: Mark[], member: Mark[]): Marks {
  if (member.includes("wall")) return { member: [], guest: [] };
  // Nor does a wall show what the theme holds for a guest.
  const isUnproven = guest.includes("wall") && member.includes("sign-in-words");
  return {
    member: member.filter((mark) => OF_A_MEMBER.includes(mark) && !guest.includes(mark) && !isUnproven),
    guest: guest.filter((mark) => !OF_A_MEMBER.includes(mark) && !member.includes(mark)),
  };
}

export const hasAny = ({ member, guest }: Marks): boolean => member.length + guest.length > 0;

export const showsMember = (marks: Mark[]): boolean => marks.some((mark) => OF_A_MEMBER.includes(mark));

/** To lack a guest's marks is no proof, since data and pages of another layout lack them too. */
export function viewerOf(seen: Mark[], { member, guest }: Marks): "member" | "guest" | "unclear" {
  const isMember = member.some((mark) => seen.includes(mark));
  const isGuest = seen.includes("wall") || guest.some((mark) => seen.includes(mark));
  return isMember === isGuest ? "unclear" : isMember ? "member" : "guest";
}

/** For the page that the marks were learned on, where all must be as it was for a member. */
export const isAsForMember = (seen: Mark[], { member, guest }: Marks): boolean =>
  !seen.includes("wall") &&
  !guest.some((mark) => seen.includes(mark)) &&
  (!member.length || member.some((mark) => seen.includes(mark)));
