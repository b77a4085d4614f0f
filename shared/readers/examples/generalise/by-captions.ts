import type { Page } from "../../../html/page.ts";
import { captionsIn } from "../../../prices/resolve.ts";
import { agreesWith, isTyped } from "../../../values/typed.ts";
import type { Example } from "../../../values/value.ts";
import { extractRows } from "../match/extract.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";

/**
 * For an example that only says which of the amounts at a row's price is meant, where words in no table tell them
 * apart. Those words are learned and the patterns stay, so rows that lack them keep their prices. Else undefined.
 */
export function withCaptionsOf(wrapper: Wrapper, page: Page, example: Example): Wrapper | undefined {
  const { rows, matches } = extractRows(wrapper, page);
  const naming = wrapper.fields.filter(({ name, type }) => type !== "money" && name in example);
  const [at, other] = [...rows.keys()].filter((one) =>
    naming.every(({ name, type }) => isTyped(rows[one]?.[name], example[name] ?? "", type)),
  );
  if (at === undefined || other !== undefined) return undefined;
  const fields = wrapper.fields.map((field, index) => {
    const { amounts = [] } = matches[at]?.prices?.[index] ?? {};
    const meant = amounts.find(({ money }) => isTyped(money, example[field.name] ?? "", "money"));
    if (field.price?.role !== "price" || !meant || amounts.length < 2 || !amounts.some(({ unknown }) => unknown))
      return field;
    // A place would speak for the rows that have only one amount, too.
    const words = Object.entries(captionsIn(amounts, meant.size)).filter(([name]) => !name.startsWith("<"));
    return { ...field, price: { ...field.price, captions: { ...field.price.captions, ...Object.fromEntries(words) } } };
  });
  if (fields.every((field, index) => field === wrapper.fields[index])) return undefined;
  const taught = { ...wrapper, fields };
  return extractRows(taught, page).rows.some((row) => agreesWith(row, example, fields)) ? taught : undefined;
}
