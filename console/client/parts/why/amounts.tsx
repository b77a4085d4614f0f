import type { WhyAmount } from "../../../server/views/why.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import type { Settling } from "./settling.ts";

const ROLES: Record<string, string> = {
  former: "former price",
  extra: "fee or extra",
  elsewhere: "elsewhere on the page",
  hidden: "hidden on the page",
};

const capital = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());

const roleText = (role: string): string => capital(role.replace(/^[^,]+/, (own) => ROLES[own] ?? own));

/** The resolver's grounds are clauses, some with a score that only its authors can read. */
const groundsText = (why: string): string =>
  why && `${capital(why.replace(/ \(merit .*\)/, "").replace(/^its /, "told by its "))}.`;

interface Props {
  amounts: WhyAmount[];
  isUnsure: boolean;
  /** Absent where no amount can be chosen. */
  settling: Settling | undefined;
  onPoint(amount: WhyAmount): void;
}

export const Amounts = ({ amounts, isUnsure, settling, onPoint }: Props) => (
  <ul class="amounts" aria-label="Amounts">
    {amounts.map((amount, at) => (
      <li key={at} class={amount.isRead ? "read" : undefined}>
        <div class="amount-text">
          <div class="cluster">
            {amount.place ? (
              <button type="button" class="amount" title="Find it on the page" onClick={() => onPoint(amount)}>
                {amount.captioned}
              </button>
            ) : (
              <span class="amount">{amount.captioned}</span>
            )}
            {amount.isRead && isUnsure ? (
              <Badge tone="warn">Likeliest</Badge>
            ) : (
              <Badge tone={amount.isRead ? "accent" : "neutral"}>{roleText(amount.role)}</Badge>
            )}
          </div>
          <p class="hint">{groundsText(amount.why)}</p>
        </div>
        {settling && amount.isChoice && (
          <Button
            isSmall
            kind={!isUnsure ? "quiet" : amount.isRead ? "primary" : "plain"}
            label={`Watch this: ${amount.text}`}
            isBusy={settling.isBusy && settling.chosen === amount.text}
            onClick={() => settling.run(amount.text)}
          >
            Watch this
          </Button>
        )}
      </li>
    ))}
  </ul>
);
