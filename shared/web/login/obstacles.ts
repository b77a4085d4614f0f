import { type Page, type PageNode, shownText } from "../../html/page.ts";
import { wallOn } from "../../html/regions/walls.ts";
import { Zone, zonesAt } from "../../html/regions/zones.ts";
import { type Reason, reason } from "../../reasons.ts";
import { printable } from "../fetch/fetch-error.ts";
import { type Form, formsOn, inside, isHiddenIn, isTyped } from "./forms.ts";

// What stands between a password and a session.

/** Something that was typed. */
type Value = { value: string; isSecret: boolean };

const CAPTCHA = /captcha|turnstile/i;
const CODE =
  /one.?time|\b(t?otp|[2m]fa)|otp\b|two.?(factor|step)|(verif\w*|security|sms|digit|auth\w*|confirm\w*).?code|authenticator/i;
const COMPLAINT = /\b(error|invalid|alert|danger|warning)/i;

const BY_BROWSER = { do: "give-cookies" } as const;

export const ASKS_CAPTCHA = reason(
  "captcha",
  "The login asks for a captcha, which wrapwatch does not solve.",
  BY_BROWSER,
);

const ASKS_CODE = reason("second-factor", "The login asks for a second factor, such as a code.", BY_BROWSER);

export function hasCaptcha(page: Page, { node: form }: Form): boolean {
  const isWidget = (node: PageNode): boolean =>
    node.attribute("data-sitekey") !== undefined ||
    (node.tag === "input" && CAPTCHA.test(node.attribute("name") ?? "") && node.attribute("type") !== "hidden") ||
    (/^(img|iframe)$/.test(node.tag) && CAPTCHA.test(node.attribute("src") ?? ""));
  return inside(page, form).some((node) => isWidget(node) && !isHiddenIn(page, node, form));
}

/** A form that asks for nothing but a code, perhaps a digit to a box. */
export function secondFactorOn(page: Page): Reason | undefined {
  const isCodeForm = ({ node, controls }: Form): boolean => {
    const typed = controls.filter(isTyped);
    if (!typed.length || zonesAt(page, node) & (Zone.frame | Zone.hidden)) return false;
    if (typed.length >= 4 && typed.every((one) => one.node.attribute("maxlength") === "1")) return true;
    const words = typed.flatMap((one) => [...one.labels, one.node.attribute("autocomplete")]);
    return typed.length === 1 && CODE.test([...words, node.attribute("action")].join(" "));
  };
  return formsOn(page).some(isCodeForm) ? ASKS_CODE : undefined;
}

/** Why a password led to this page and to no session. */
export function refusalOn(page: Page | undefined, values: Value[]): Reason {
  const hasPassword = ({ controls }: Form): boolean => controls.some(({ type }) => type === "password");
  const forms = page ? formsOn(page).filter(hasPassword) : [];
  if (page && (wallOn(page)?.rule === "bot-check" || forms.some((form) => hasCaptcha(page, form)))) return ASKS_CAPTCHA;
  return reason("login-refused", `The site refused the login${page ? sayingOn(page, values) : ""}.`);
}

/** The site's complaint as the end of a sentence, or nothing. One that repeats a secret is not quoted at all. */
export function sayingOn(page: Page, values: Value[]): string {
  const words = complaintOn(page);
  const bare = (text: string): string => text.toLowerCase().replace(/\s+/g, "");
  const isSafe = !values.some(({ value, isSecret }) => isSecret && bare(words).includes(bare(value).slice(0, 8)));
  return words && isSafe ? `, saying "${printable(words)}"` : "";
}

export function complaintOn(page: Page): string {
  const complaint = page.nodes.find(
    (node) =>
      node.end > node.start &&
      node.end - node.start < 300 &&
      !(zonesAt(page, node) & (Zone.hidden | Zone.frame)) &&
      !/^(html|body|form|label)$/.test(node.tag) &&
      COMPLAINT.test(["role", "class", "id"].map((name) => node.attribute(name)?.replaceAll("_", " ")).join(" ")),
  );
  return complaint ? shownText(page, complaint).replace(/\.$/, "") : "";
}
