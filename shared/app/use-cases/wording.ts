import type { Remedy, Wording } from "../../reasons.ts";

const RENDER = "If a browser shows it, the page may be built by scripts, which run only with the setting render.";

const teaching = ({ teach }: Remedy & { do: "teach" | "teach-or-accept" | "settle" }): string =>
  `give teach ${teach === "selector" ? "a selector as select" : `its ${teach} in examples`}`;

/** For a program's author. An operation of the API and a method of the library have one name, which these use. */
export const PROGRAM: Wording = {
  option: (name) => name,
  remedies: {
    set: ({ option }) => `It goes with ${option}.`,
    raise: ({ option }) => `To read the rest, raise ${option}.`,
    check: ({ option }) => `Check ${option}.`,
    lower: ({ options }) => `Lower ${options.join(" or ")}.`,
    "give-again": ({ options }) => `Give ${options.join(" and ")} again, or false, or say keepsAccess.`,
    "use-reference": ({ example }) => `Give a reference, as in '${example}', or one from keepSecret.`,
    "name-secret": () => "Create it in SSM as a SecureString, and give a reference to that.",
    "create-parameter": ({ name }) => `Create ${name} in SSM, as a SecureString.`,
    render: () => RENDER,
    "load-nothing": () => "To read the first rows alone, set maxLoads to 0.",
    "ignore-robots": () => "If you have the site's permission, set ignoreRobots.",
    "teach-follow": () => "Give the values of one row's page as followExample.",
    "give-follow-example": () => "Give the values that you want from one of them as followExample.",
    "replace-wrapper": () => "replaceWrapper does.",
    "import-catalog": () => "Load your products with importCatalog or useOwnShop.",
    "catalog-rule": () => "Give it to editCatalog.",
    "catalog-currency": () => "Say what a bare $ or number means with the catalogue's currency.",
    "catalog-tax": () => "If your prices are on those terms, say so with the catalogue's tax.",
    convert: () => "Give a currency to convert to, or give the catalogue rates.",
    "review-links": () => "links gives those that wait.",
    "learn-elsewhere": () => "If the list is only empty today, give the address of one that has rows as learnFrom.",
    "start-at": ({ url }) => `To have them all, watch ${url} instead.`,
    "give-template": () => "If the pages have addresses, give their form as pageTemplate, as in '?page={n}'.",
    "split-shop": () => "Split it over several watches with the setting match.",
    "slow-down": ({ every }) => `Set every to ${every} or longer.`,
    "give-addresses": () => "Give url, urls or urlsFile.",
    "give-example": () => `Give a row in examples, or watch its words with the kind "text". ${RENDER}`,
    "give-price": () => "Give one example with the price as the page shows it.",
    "strike-out": () => "Strike one out with notRows.",
    "accept-gone": () => "If the product is gone, say so with empty.",
    "choose-page": () => "Give its address as page.",
    learn: () => "Make one with learn.",
    "learn-list": () => `For a list, use learn. ${RENDER}`,
    teach: (remedy) => `Look at the page as it is now, and ${teaching(remedy)}${remedy.isPinned ? ", or unpin" : ""}.`,
    "teach-or-accept": (remedy) =>
      `If the page is right, ${teaching(remedy)}, or say ${remedy.teach === "selector" ? "accept" : "empty"}.`,
    settle: (remedy) =>
      remedy.isOfTerms
        ? "New terms are accepted after a week, or at once by teach with accept."
        : `Either ${teaching(remedy)}, or say accept.`,
    "pass-bot-check": () => "wrapwatch does not defeat these. Check less often, or give a browser's cookies.",
    wait: () => "Try again when the rush is over.",
    "sign-in": () => "Give its login as login and loginField, or a browser's cookies.",
    "give-cookies": () => "Sign in with a browser, and give its cookies.",
    "sign-in-by-steps": () => "Sign in with render and step in place of login.",
    "retry-login": () => "To try it once more, check with signIn.",
    "teach-example": () => "If it misreads the page, give it to teach.",
    "edit-or-remove": () => "The other can be edited or removed.",
    "name-fields": () => "Name the fields to compare as by and field.",
    "export-history": () => "Export changes or prices for a period.",
    "export-changes": () => "Its changes can be exported.",
    "drop-url": () => "To stop watching it, give it to edit in dropUrls.",
    "force-export": () => "Move it, or replace it by runExport with force.",
    "write-watch-file": () => "watchFile gives one.",
    "list-failed": () => "deliveries lists them.",
    "add-channel": () => "Add it with addChannel.",
    "edit-channel": () => "Change it with editChannel.",
    "drop-channel": () => "Take it out of their notify first.",
    "start-scheduler": () => "Start one with run.",
    redrive: () => "Read the logs, then send them back with redrive.",
  },
};
