import type { WhyAmount } from "../../../server/views/why.ts";
import { counted } from "../../services/format.ts";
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

function Captioned({ amount, onPoint }: Pick<Props, "onPoint"> & { amount: WhyAmount }) {
  const { text, captioned, place } = amount;
  const [before, ...after] = captioned.includes(text) ? captioned.split(text) : [];
  return (
    <span>
      {before}
      {place ? (
        <button type="button" class="amount" title="Find it on the page" onClick={() => onPoint(amount)}>
          {text}
        </button>
      ) : (
        <span class="amount">{text}</span>
      )}
      {after.join(text)}
    </span>
  );
}

const FAR = /^(elsewhere|another product's|hidden)/;
const MOST_UNFOLDED = 6;

/** A real page has dozens, so those that are far from the value are folded away. */
export function Amounts({ amounts, ...rest }: Props) {
  const own = amounts.find(({ isRead }) => isRead)?.place?.start ?? 0;
  const distanceOf = ({ place }: WhyAmount): number => Math.abs((place?.start ?? own) - own);
  const nearest = amounts
    .filter(({ role }) => amounts.length <= MOST_UNFOLDED || !FAR.test(role))
    .sort((a, b) => distanceOf(a) - distanceOf(b))
    .slice(0, MOST_UNFOLDED);
  const near = amounts.filter((one) => one.isRead || nearest.includes(one));
  const far = amounts.filter((one) => !near.includes(one));
  return (
    <>
      {near.length > 0 && <AmountList amounts={near} {...rest} />}
      {far.length > 0 && (
        <details class="far-amounts">
          <summary>{counted(far.length, "more amount")} on the page</summary>
          <AmountList amounts={far} {...rest} />
        </details>
      )}
    </>
  );
}

const AmountList = ({ amounts, isUnsure, settling, onPoint }: Props) => (
  <ul class="amounts">
    {amounts.map((amount, at) => (
      <li key={at} class={amount.isRead ? "read" : undefined}>
        <div class="amount-text">
          <div class="cluster">
            <Captioned amount={amount} onPoint={onPoint} />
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
