import {
  errorText,
  type OptionName,
  optionKey,
  type Reason,
  type Remedy,
  type RemedyWords,
  reasonText,
  type Wording,
} from "../../shared/app/errors.ts";

const flagOf = (name: OptionName): string => `--${optionKey(name)}`;

const RENDER = "If a browser shows it, the page may be built by scripts, which run only with --render.";

function teaching({ watch, page, teach }: Remedy & { do: "teach" | "teach-or-accept" | "settle" }): {
  command: string;
  give: string;
} {
  const command = `wrapwatch teach ${watch}${page ? ` --page '${page.replaceAll("'", "%27")}'` : ""}`;
  const give = {
    price: `its price with "${command} --example 'price=...'"`,
    row: `a row of it with "${command} --example ..."`,
    record: `a record of it with "${command} --example ..."`,
    selector: `a selector with "${command} --select CSS"`,
  };
  return { command, give: give[teach] };
}

const REMEDIES: RemedyWords = {
  set: ({ option }) => `It goes with ${flagOf(option)}.`,
  raise: ({ option }) => `To read the rest, raise ${flagOf(option)}.`,
  check: ({ option }) => `Check ${flagOf(option)}.`,
  lower: ({ options }) => `Lower ${options.map(flagOf).join(" or ")}.`,
  "give-again": ({ options }) =>
    `Give ${options.map(flagOf).join(" and ")} again, or clear ${options.length > 1 ? "them" : "it"} with ${options.map((one) => `--no-${optionKey(one)}`).join(" and ")}.`,
  "use-reference": ({ option, example }) =>
    `Put it in an environment variable and give a reference, in single quotes: ${flagOf(option)} '${example}'. ` +
    `On a stack, use \${ssm:/wrapwatch/secrets/NAME}.`,
  "list-addresses": () => '"wrapwatch show" lists them.',
  "name-secret": () => "Create it in SSM as a SecureString, and give a reference to that.",
  "create-parameter": ({ name }) =>
    `Create it with "aws ssm put-parameter --type SecureString --name ${name} --value ...".`,

  render: () => RENDER,
  "load-nothing": () => "To read the first rows alone, use --max-loads 0.",
  "ignore-robots": () => "If you have the site's permission, use --ignore-robots.",
  "teach-follow": ({ watch }) =>
    `Give the values of one row's page with "wrapwatch edit ${watch} --follow-example ...".`,
  "give-follow-example": () => "Give the values that you want from one of them, as in --follow-example 'area=54 m²'.",
  "replace-wrapper": ({ watch }) => `"wrapwatch edit ${watch} --wrapper FILE" does.`,
  "import-catalog": () => 'Load your products with "wrapwatch catalog import FILE", or "wrapwatch catalog use WATCH".',
  "catalog-rule": () => 'Give it to "wrapwatch catalog edit --when".',
  "catalog-currency": () => 'Say what a bare $ or number means with "wrapwatch catalog edit --currency CODE".',
  "catalog-tax": () =>
    'If your prices are on those terms, say so with "wrapwatch catalog edit --tax with" or "without".',
  convert: () => 'Convert with --currency CODE, or always with "wrapwatch catalog edit --rates ecb".',
  "review-links": () => '"wrapwatch links" lists those that wait.',
  "learn-elsewhere": () =>
    "If the list is only empty today, give the address of one like it that has rows with --learn-from.",
  "start-at": ({ url }) => `To have them all, watch ${url} instead.`,
  "give-template": () => "If the pages have addresses, give their form, as in --page-template '?page={n}'.",
  "split-shop": () => "Split it over several watches with --match.",
  "slow-down": ({ every, mayShortenDelay }) =>
    `Use --every ${every} or longer${mayShortenDelay ? ", or a shorter --delay" : ""}.`,

  "give-addresses": () => "Give the page to watch, or a file of addresses with --urls.",
  "give-example": () =>
    `Give a row as an example, such as --example 'name=Soda;price=0.75 EUR', or watch its words with --kind text. ${RENDER}`,
  "give-price": () =>
    "Give one example with the price as the page shows it, as in --example 'price=£4.20', or 'price=' if it has none.",
  "strike-out": () => "Strike one out with --not.",
  "accept-gone": () => "If the product is gone, say so with --empty.",
  "choose-page": () => "Give its address with --page.",
  learn: () => 'Make one with "wrapwatch learn".',
  "write-watch-file": () => '"wrapwatch list --format yaml" writes one.',
  "learn-list": () => 'For a list, use "wrapwatch learn"; if scripts draw the page, add --render.',
  teach(remedy) {
    const unpin = remedy.isPinned ? `, or allow repairs with "wrapwatch rollback ${remedy.watch} --unpin"` : "";
    return `Look at the page as it is now, and give ${teaching(remedy).give}${unpin}.`;
  },
  "teach-or-accept"(remedy) {
    const { command, give } = teaching(remedy);
    const accept = {
      price: `accept that the product is gone with "${command} --empty"`,
      row: `accept an empty list with "${command} --empty"`,
      record: `accept an empty list with "${command} --empty"`,
      selector: `accept it as it is with "${command} --accept"`,
    }[remedy.teach];
    const scripts = remedy.mayRender ? ` If scripts now build it, use "wrapwatch edit ${remedy.watch} --render".` : "";
    return `If the page is right, give ${give}, or ${accept}.${scripts}`;
  },
  settle(remedy) {
    const { command, give } = teaching(remedy);
    return remedy.isOfTerms
      ? `New terms are accepted after a week, or at once with "${command} --accept".`
      : `Give ${give}, or take the page as it is read with "${command} --accept".`;
  },
  "pass-bot-check": () =>
    "wrapwatch does not defeat these. Check less often, give a browser's cookies with --cookies, or ask the site for access.",
  wait: () => "Try again when the rush is over.",
  "sign-in": () => "Give its login with --login and --login-field, or a browser's cookies with --cookies.",
  "give-cookies": () => "Sign in with a browser, and give its cookies with --cookies.",
  "sign-in-by-steps": () => "Sign in with --render and --step in place of --login.",
  "retry-login": ({ watch }) => `To try it once more, run "wrapwatch check ${watch} --sign-in".`,
  "teach-example": ({ watch }) => `If it misreads the page, run "wrapwatch teach ${watch} --example ...".`,

  "list-watches": () => '"wrapwatch list" shows those that there are.',
  "list-rows": () => '"wrapwatch rows" shows those that there are.',
  "list-changes": () => '"wrapwatch changes NAME --json" prints them.',
  show: ({ watch }) => `See "wrapwatch show ${watch}".`,
  remove: ({ watch }) => `To be rid of it, run "wrapwatch remove ${watch}".`,
  "edit-or-remove": ({ watch }) =>
    `"wrapwatch edit ${watch}" changes it, and "wrapwatch remove ${watch}" deletes it with its history.`,
  tag: ({ tag }) => `Give one with "wrapwatch edit NAME --tag ${tag}".`,
  "name-fields": () => "Name the fields to compare with --by and --field.",
  overwrite: () => "Move it, choose another --out, or replace it with --force.",
  "list-exports": () => '"wrapwatch exports list" shows those that there are.',
  "force-export": ({ name }) => `Move it, or replace it with "wrapwatch exports run ${name} --force".`,
  "export-history": () => "Give --changes or --prices with --since and --until.",
  "export-changes": () => "--changes exports the history of every field.",

  "drop-url": ({ watch }) =>
    `To stop watching it, run "wrapwatch edit ${watch} --drop-url ADDRESS", or take it out of your sheet or watch file.`,
  "edit-rules": ({ watch }) => `Run "wrapwatch edit ${watch} --when ...".`,
  "list-channels": () => 'See "wrapwatch notify".',
  "list-failed": () => '"wrapwatch notify failed" lists them.',
  "add-channel": ({ channel }) => `Add it with "wrapwatch notify add ${channel} ADDRESS".`,
  "edit-channel": ({ channel }) => `Change it with "wrapwatch notify edit ${channel}".`,
  "drop-channel": ({ watch }) => `Run "wrapwatch edit ${watch}" with another --notify, or --no-notify, first.`,

  rename: () => 'Rename one with "wrapwatch edit --name".',
  "force-copy": () => "Copy to another place, or lose them with --force.",
  "finish-copy": ({ watch }) => `If none is at work, run it again, or "wrapwatch copy ${watch} --abandon" here.`,
  "see-status": () => 'See "wrapwatch status" there.',
  "start-scheduler": () => 'Start "wrapwatch run".',
  redrive: () => 'Read the logs, then run "wrapwatch status --redrive".',
};

/** Alerts use it too, also those of a stack, since whoever gets one has the command line at hand. */
export const COMMAND_LINE: Wording = { option: flagOf, remedies: REMEDIES };

export const textOfReasons = (...reasons: Reason[]): string => reasonText(COMMAND_LINE, ...reasons);

export const textOfError = (error: Error): string => errorText(COMMAND_LINE, error);
