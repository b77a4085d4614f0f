import type { ReportLine } from "../../../shared/app/report.ts";

type Money = NonNullable<ReportLine["price"]>;

const formats = new Map<string, Intl.NumberFormat>();

/** Prices that stand side by side are written alike, however their shops write them. */
export function moneyText(money: Money | null): string {
  if (!money?.currency) return money?.text ?? "—";
  const { currency, amount } = money;
  const format =
    formats.get(currency) ??
    new Intl.NumberFormat(undefined, { style: "currency", currency, maximumFractionDigits: 4 });
  formats.set(currency, format);
  return format.format(Number(amount));
}

export const signedPercent = (percent: number): string =>
  `${percent.toLocaleString(undefined, { signDisplay: "exceptZero", minimumFractionDigits: 1 })}%`.replace("-", "−");
