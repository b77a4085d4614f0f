import { InputError, OptionError } from "../errors.ts";
import { foldedName, NAME_FORM } from "../text.ts";
import { DAY_MS } from "../time.ts";
import { type Access, checkBasicAuth, checkHeaders, checkProxy, checkQuery } from "./access.ts";
import { checkedLoginAddress, checkLoginFields } from "./login.ts";
import { checkedBody } from "./request-body.ts";
import { checkSteps } from "./steps.ts";
import { checkPatterns } from "./text-pattern.ts";

/** How a value is typed. A `list` takes an item at a time, and `names` also take several between commas. */
export type Form = "switch" | "text" | "duration" | "count" | "list" | "names";

export interface Setting {
  /** What people call it: an option, a key of the watch file, a member in the API. */
  name: string;
  form: Form;
  group: "schedule" | "access" | "reading" | "reporting";
  about: string;
  /** Names its value in help, as `glob` does. */
  value?: string;
  /** What a watch without it does, if that is worth saying. */
  without?: string;
  /** As it is typed. A function has the other settings as they were typed. */
  usual?: string | number | ((typed: Record<string, unknown>) => string | number | undefined);
  /** It has a meaning only beside another setting, or only without one. */
  needs?: { setting: string; otherwise: string };
  excludes?: string;
  /** The switch that it turns on. */
  implies?: string;
  /** What a change of it outdates. Where the same address may give other `rows`, a check is due at once. */
  outdates?: "rows" | "paging" | "schedule";
  /** A list whose items are in order, and may come twice. */
  isSequence?: boolean;
  /** A list that is left out while it is empty, as it is from the watches that were stored before it. */
  isOptional?: boolean;
  /** It is chosen when the watch is added. */
  isFixed?: boolean;
  /** Refuses a value, or gives the one to keep in its place. */
  check?(value: never, typed: Record<string, unknown>): unknown;
}

const NOT_POSTED = "cannot post for a page that is rendered, or for a whole shop.";
export const MOST_PAGES = { list: 2000, shop: 200_000 };
/** Where a listing of a site's sitemaps stops by default: the limit of Stolz and Hepp's study. */
export const SITEMAP_PAGES = 10_000;
/** A page may take several paced requests, and must be done within a worker's time. */
const LONGEST_DELAY_MS = 60_000;
const TEXTS_TO_LOOK_FOR = {
  form: "list",
  group: "reporting",
  value: "text",
  isOptional: true,
  check: checkPatterns,
} as const;

/**
 * Every setting of a watch, under the name that it is stored by. The options of `add` and `edit`, the keys of a watch
 * file and the API's `settings` are all made from this table, and so are the types below.
 */
export const SETTINGS = {
  everyMs: {
    name: "every",
    form: "duration",
    group: "schedule",
    about: "how often, such as 30m, 6h or 1d",
    usual: "6h",
    excludes: "cron",
    outdates: "schedule",
    check(everyMs: number, { every }) {
      if (everyMs < 1000 || everyMs > LONGEST_INTERVAL_MS)
        throw new OptionError("every", `must be between 1s and 366d, not ${every}.`);
    },
  },
  cron: {
    name: "cron",
    form: "text",
    group: "schedule",
    value: "schedule",
    about: "check at set times instead, such as '30 7 * * 1-5'",
    excludes: "every",
    outdates: "schedule",
  },
  timezone: {
    name: "timezone",
    form: "text",
    group: "schedule",
    value: "zone",
    about: "the schedule's time zone (default: this machine's)",
    usual: ({ cron }) => (cron ? Intl.DateTimeFormat().resolvedOptions().timeZone : undefined),
    needs: { setting: "cron", otherwise: "is for a cron schedule. An interval needs none." },
    outdates: "schedule",
    check: checkTimeZone,
  },
  delayMs: {
    name: "delay",
    form: "duration",
    group: "access",
    about: "the least pause between requests to a host",
    usual: "1s",
    check(delayMs: number, { delay }) {
      if (delayMs > LONGEST_DELAY_MS)
        throw new OptionError("delay", `is at most 60s, not ${delay}. To check less often, choose a longer interval.`);
    },
  },
  ignoreRobots: {
    name: "ignoreRobots",
    form: "switch",
    group: "access",
    about: "do not obey robots.txt, for a site where you have permission",
    without: "obey robots.txt",
    outdates: "rows",
  },
  headers: {
    name: "header",
    form: "list",
    group: "access",
    value: "header",
    about: `a request header: 'X-Api-Key: \${env:KEY}'`,
    without: "send no headers of your own",
    outdates: "rows",
    check: checkHeaders,
  },
  query: {
    name: "query",
    form: "list",
    group: "access",
    value: "name=value",
    about: `a parameter that is added to the address when it is fetched: 'key=\${env:KEY}'`,
    without: "add no parameters to the address",
    outdates: "rows",
    isOptional: true,
    check: checkQuery,
  },
  basicAuth: {
    name: "basicAuth",
    form: "text",
    group: "access",
    value: "user:password",
    about: `a login: 'user:\${env:PASSWORD}'`,
    without: "send no user and password",
    outdates: "rows",
    check: (pair: string, { header }) => checkBasicAuth(pair, (header || []) as string[]),
  },
  login: {
    name: "login",
    form: "text",
    group: "access",
    value: "url",
    about: "sign in through the form at this address",
    without: "sign in through no form",
    outdates: "rows",
    check: (url: string, { loginField }) => checkedLoginAddress(url, (loginField || []) as string[]),
  },
  loginFields: {
    name: "loginField",
    form: "list",
    group: "access",
    value: "label=value",
    about: `a field of the form: 'Password=\${env:PASSWORD}'`,
    needs: { setting: "login", otherwise: "fills in a login form." },
    outdates: "rows",
    isOptional: true,
    check: checkLoginFields,
  },
  proxy: {
    name: "proxy",
    form: "text",
    group: "access",
    value: "url",
    about: "an HTTP proxy: http://proxy.example:3128",
    without: "use no proxy",
    outdates: "rows",
    check: checkProxy,
  },
  method: {
    name: "method",
    form: "text",
    group: "access",
    value: "method",
    about: "GET or POST (default: POST with a body, else GET)",
    outdates: "rows",
    check(given: string, { body, render, sitemap }) {
      const method = given.toUpperCase();
      if (method !== "GET" && method !== "POST") throw new OptionError("method", `takes GET or POST, not "${given}".`);
      if (method === "GET" && body) throw new OptionError("method", "must be POST where there is a body.");
      if (method === "POST" && (render || sitemap)) throw new OptionError("method", NOT_POSTED);
      return method;
    },
  },
  body: {
    name: "body",
    form: "text",
    group: "access",
    value: "text",
    about: `what to post, as JSON or a form: '{"query":"tea"}'`,
    without: "post no body",
    outdates: "rows",
    check(body: string, { render, sitemap }) {
      if (render || sitemap) throw new OptionError("body", NOT_POSTED);
      return checkedBody(body);
    },
  },
  render: {
    name: "render",
    form: "switch",
    group: "access",
    about: "run the page's scripts in an installed Chromium",
    without: "read the plain HTML",
    outdates: "rows",
  },
  steps: {
    name: "step",
    form: "list",
    group: "access",
    value: "step",
    about: `do this first: 'click "Accept"', 'fill "Postcode" with "N1 9GU"', 'choose "GBP" in "Currency"', 'wait for "In stock"'`,
    without: "take no steps",
    needs: { setting: "render", otherwise: "is for a page that is rendered." },
    outdates: "rows",
    isOptional: true,
    isSequence: true,
    check: (steps: string[], { login }) => checkSteps(steps, !!login),
  },
  maxLoads: {
    name: "maxLoads",
    form: "count",
    group: "access",
    about: 'the most times to scroll or press "load more"',
    usual: 10,
    needs: {
      setting: "render",
      otherwise: "is for a page that is rendered. Numbered pages have a limit of their own.",
    },
    outdates: "rows",
  },
  maxPages: {
    name: "maxPages",
    form: "count",
    group: "reading",
    about: "the most pages to read (default: 50 of a listing, 200000 of a shop)",
    usual: ({ sitemap }) => (sitemap ? MOST_PAGES.shop : 50),
    outdates: "rows",
    check(pages: number, { sitemap }) {
      if (pages < 1) throw new OptionError("maxPages", "takes a whole number from 1 up.");
      if (sitemap && pages > MOST_PAGES.shop)
        throw new OptionError("maxPages", `is at most ${MOST_PAGES.shop} for a shop.`, { do: "split-shop" });
      if (!sitemap && pages > MOST_PAGES.list)
        throw new OptionError(
          "maxPages",
          `is at most ${MOST_PAGES.list}. Split the listing with the site's own filters.`,
        );
    },
  },
  pageTemplate: {
    name: "pageTemplate",
    form: "text",
    group: "reading",
    value: "url",
    about: "the address of page {n}, where no link leads to it: '?page={n}'",
    without: "follow the listing's own links",
    outdates: "paging",
    check(template: string) {
      if (!template.includes("{n}"))
        throw new OptionError("pageTemplate", "needs {n} where the number of the page goes, as in '?page={n}'.");
    },
  },
  currency: {
    name: "currency",
    form: "text",
    group: "reading",
    value: "code",
    about: "what a bare $ or a bare number means, such as CAD",
    without: "leave a bare $ open",
    outdates: "rows",
    check: checkedCurrency,
  },
  follow: {
    name: "follow",
    form: "switch",
    group: "reading",
    about: "add fields from each row's own page: its offer, unless examples name others",
    without: "read the list alone",
    outdates: "rows",
    check(_: boolean, { sitemap }) {
      if (sitemap) throw new OptionError("follow", "is for a list. A whole shop's pages are all read already.");
    },
  },
  followExamples: {
    name: "followExample",
    form: "list",
    group: "reading",
    value: "row",
    about: "the values on one of the first ten rows' own pages: 'area=54 m²;floor=2'",
    without: "add each page's offer instead",
    implies: "follow",
    outdates: "rows",
  },
  followEveryMs: {
    name: "followEvery",
    form: "duration",
    group: "reading",
    about: "how often a row's page is read again while the row stays as it is",
    usual: "7d",
    needs: { setting: "follow", otherwise: "is for a watch that follows its rows." },
  },
  maxFollow: {
    name: "maxFollow",
    form: "count",
    group: "reading",
    about: "the most rows' pages that one check reads",
    usual: 200,
    needs: { setting: "follow", otherwise: "is for a watch that follows its rows." },
    check(pages: number) {
      if (pages < 1 || pages > MOST_PAGES.list) throw new OptionError("maxFollow", `takes 1 to ${MOST_PAGES.list}.`);
    },
  },
  newOnly: {
    name: "newOnly",
    form: "switch",
    group: "reporting",
    about: "report a row when it is first seen, and no removals",
    without: "report removals too",
  },
  ignore: {
    name: "ignore",
    form: "names",
    group: "reporting",
    value: "fields",
    about: "keep these fields up to date without reporting their changes",
    without: "report the changes of every field",
  },
  ignoreText: {
    name: "ignoreText",
    ...TEXTS_TO_LOOK_FOR,
    about: "report no change of a row or block that has this text or /regex/",
    without: "ignore no text",
  },
  onlyText: {
    name: "onlyText",
    ...TEXTS_TO_LOOK_FOR,
    about: "report only the changes of rows or blocks that have this text or /regex/",
    without: "report rows whatever their text",
  },
  triggerText: {
    name: "triggerText",
    ...TEXTS_TO_LOOK_FOR,
    about: "report changes only while the page has this text or /regex/",
    without: "wait for no text to come",
  },
  blockText: {
    name: "blockText",
    ...TEXTS_TO_LOOK_FOR,
    about: "report no changes while the page has this text or /regex/",
    without: "wait for no text to go",
  },
  sitemap: {
    name: "sitemap",
    form: "switch",
    group: "reading",
    about: "watch the offers on every product page of the site",
    isFixed: true,
  },
  match: {
    name: "match",
    form: "list",
    group: "reading",
    value: "glob",
    about: "only the pages whose path is like '/products/*'",
    without: "watch every page of the sitemaps",
    needs: { setting: "sitemap", otherwise: "chooses among the pages of a whole shop's sitemaps." },
    outdates: "rows",
  },
  source: {
    name: "source",
    form: "text",
    group: "reading",
    value: "source",
    about: "catalogue (the shop's product API; a new watch's default, where there is one) or pages",
    needs: { setting: "sitemap", otherwise: "chooses how a whole shop is read." },
    outdates: "rows",
    check(source: string) {
      if (source !== "catalogue" && source !== "pages")
        throw new OptionError("source", `takes catalogue or pages, not "${source}".`);
    },
  },
  notify: {
    name: "notify",
    form: "list",
    group: "reporting",
    value: "channel",
    about: "where to send alerts: an address such as webhook:URL, or a named channel, which may be a digest",
    without: "name no channels; rules then go to the default ones",
  },
  when: {
    name: "when",
    form: "list",
    group: "reporting",
    value: "rule",
    about: "alert only on this: 'price down 10%', 'price below 20', 'lowest price', 'new', 'back in stock'",
    without: "alert on every change",
  },
  tags: {
    name: "tag",
    form: "names",
    group: "reporting",
    value: "tags",
    about: "labels by which to pick several watches at once",
    without: "have no tags",
    check: (tags: string[]) => tags.map(checkedTag),
  },
  oncePerAdvert: {
    name: "oncePerAdvert",
    form: "switch",
    group: "reporting",
    about: "skip an advert that the channel has just had from another such watch with the same tag",
    without: "alert on an advert whatever other watches have told",
    needs: { setting: "tag", otherwise: "is for watches that share a tag." },
  },
  keepMs: {
    name: "keep",
    form: "duration",
    group: "reporting",
    about: "how long the archived pages of past values are kept (default: for ever)",
    without: "keep archived pages for ever",
    check(keepMs: number, { keep }) {
      if (keepMs < DAY_MS)
        throw new OptionError("keep", `is at least 1d, not ${keep}. Write days or weeks, as in 90d.`);
    },
  },
} as const satisfies Record<string, Setting>;

type Table = typeof SETTINGS;
type TypedByForm = { switch: boolean; text: string; duration: string; count: number; list: string[]; names: string[] };
type StoredByForm = Omit<TypedByForm, "duration"> & { duration: number };
type IsAlwaysSet = { form: "switch" | "list" | "names" } | { usual: string | number } | { name: "maxPages" };

/** What the owner of a watch chooses. */
export type Settings = {
  -readonly [Key in keyof Table]:
    | StoredByForm[Table[Key]["form"]]
    | (Table[Key] extends { isOptional: true } ? undefined : Table[Key] extends IsAlwaysSet ? never : undefined);
};

/** Settings as a person types them. False takes one back to what it is by default. */
export type TypedSettings = {
  -readonly [Key in keyof Table as Table[Key]["name"]]?: TypedByForm[Table[Key]["form"]] | false | undefined;
};

/** Settings as they are shown: one that has no value, or no meaning beside the others, is left out. */
export type ShownSettings = {
  -readonly [Key in keyof Table as Table[Key]["name"]]?: TypedByForm[Table[Key]["form"]] | undefined;
};

export type SettingName = keyof TypedSettings;

/** The settings that say how a site is reached. */
export type Fetching = Pick<Settings, "delayMs" | "ignoreRobots" | "render" | "maxLoads"> & Access;

function checkedCurrency(text: string): string {
  const code = text.trim().toUpperCase();
  if (Intl.supportedValuesOf("currency").includes(code)) return code;
  throw new OptionError("currency", `takes a code of three letters, such as USD or CAD, not "${text}".`);
}

export function checkedTag(tag: string): string {
  if (NAME_FORM.test(tag)) return foldedName(tag);
  throw new InputError(`"${tag}" cannot be a tag. Use up to 64 letters, digits, dots, dashes and underscores.`);
}

export const LONGEST_INTERVAL_MS = 366 * DAY_MS;

export function checkTimeZone(timeZone: string): void {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    throw new InputError(`"${timeZone}" is not a time zone. Use a name such as Europe/Paris or UTC.`);
  }
}

export const SETTING_LIST = Object.entries(SETTINGS).map(([key, setting]) => ({
  ...(setting as Setting),
  key: key as keyof Settings,
  name: setting.name as SettingName,
}));
