import type { SettingName } from "../../../shared/app/about.ts";
import type { OptionName, Wording } from "../../../shared/app/errors.ts";

/** What the console's forms call the settings that they have. */
const LABELS: Partial<Record<SettingName | "since" | "until", string>> = {
  since: "since",
  until: "until",
  every: "The interval",
  timezone: "The time zone",
  delay: "The pause between requests",
  keep: "The time to keep pages",
  maxPages: "The number of pages",
  maxLoads: "The number of loads",
  match: "The pattern",
  sitemap: "A whole shop",
  pageTemplate: "The address of further pages",
  currency: "The currency",
  header: "A header",
  query: "A parameter of the address",
  basicAuth: "The browser's password prompt",
  login: "The login page",
  loginField: "The login",
  proxy: "The proxy",
  method: "The method",
  body: "The body",
  step: "A step",
  follow: "Reading each row's own page",
  followExample: "The example from a row's page",
  followEvery: "The time between readings of a row's page",
  maxFollow: "The number of rows' pages",
};

const labelFor = (name: OptionName): string => LABELS[name as SettingName] ?? `"${name}"`;
const within = (name: OptionName): string => labelFor(name).replace(/^\w/, (first) => first.toLowerCase());

const RENDER = 'If a browser shows it, scripts may build it: switch on "Render with a browser".';

const CLICKED = {
  row: "a row in the page",
  price: "the price in the page",
  record: "a value in the data",
  selector: "the part of the page to watch",
};

export const CONSOLE: Wording = {
  option: labelFor,
  remedies: {
    raise: ({ option }) => `To read the rest, raise ${within(option)} in Settings.`,
    check: ({ option }) => `Check ${within(option)}.`,
    lower: ({ options }) => `Lower ${options.map(within).join(" or ")} in Settings.`,
    "create-parameter": ({ name }) => `Create ${name} in SSM, as a SecureString.`,
    "use-reference": ({ option }) =>
      option === "body"
        ? `Write \${secret} in its place, and type it in the field that appears.`
        : 'Tick "Secret" beside it.',
    "name-secret": () =>
      'Allow that, or have it created in SSM as a SecureString under /wrapwatch/secrets/, and give its name with "Use a named secret".',
    render: () => RENDER,
    "load-nothing": () => "To read its first rows alone, set the most times to load more to 0 in Settings.",
    "ignore-robots": () => "If you have the site's permission, robots.txt can be ignored.",
    "give-template": () => 'In Settings, give the address of its further pages, or switch on "Render with a browser".',
    "start-at": ({ url }) => `It starts at ${url}.`,
    "split-shop": () => "Split it over several watches, each with its own pattern.",
    "slow-down": ({ every }) => `Check every ${every} or less often.`,
    "give-example": () => "Click one of its values.",
    "give-follow-example": () => 'Under "Values to take from it", name what to read there.',
    "strike-out": () => "Open the page, and strike out what is no row.",
    "accept-gone": () => "If the product is gone, accept the page as empty.",
    "choose-page": () => "Choose one among its incidents.",
    teach: ({ teach, isPinned }) =>
      `Open the breakage, and click ${CLICKED[teach]}${isPinned ? ", or allow repairs there" : ""}.`,
    "teach-or-accept": ({ teach }) =>
      `If the page is right, open the breakage, and click ${CLICKED[teach]} or accept it${teach === "selector" ? "" : " as empty"}.`,
    settle: ({ isOfTerms }) =>
      isOfTerms
        ? "New terms are accepted after a week, or at once with Accept."
        : "Accept the page as it is read, or click the right value in it.",
    "pass-bot-check": () => 'wrapwatch does not defeat these. Under "Sign in", you can give a browser\'s cookies.',
    wait: () => "Try again when the rush is over.",
    "sign-in": () => 'Under "Sign in", give a login, or the cookies of a browser that is signed in.',
    "give-cookies": () => 'Under "Sign in", give the cookies of a browser that is signed in.',
    "sign-in-by-steps": () => 'Sign in with "Steps" instead: fill in each field, and click its button.',
    "retry-login": () => 'Correct it in Settings, or choose "Try the login again" there.',
    "give-again": () => 'If they are meant for the new address too, choose "Use them there too".',
    "teach-follow": () => 'In Settings, give its values again under "Values to take from it".',
    "edit-or-remove": () => "The other can be renamed or removed in its Settings.",
    remove: () => "It can be removed in its Settings.",
    "export-history": () => "Download changes or prices for a period.",
    "export-changes": () => "Its changes can be downloaded.",
    "import-catalog": () => "Import your products under Products.",
    "catalog-rule": () => 'Give it under Products, in "Rules and settings".',
    "add-channel": () => "Add it under Alerts.",
    "edit-channel": () => "Choose another name, or edit that one.",
    "drop-channel": ({ watch }) =>
      watch === "the catalogue"
        ? 'Untick it first under Products, in "Rules and settings".'
        : `Take it out of the Settings of "${watch}" first.`,
  },
};
