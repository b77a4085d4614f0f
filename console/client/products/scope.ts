import { withQuery } from "../services/api.ts";
import { useLocation } from "../services/router.ts";

export type Scope = { of: string | undefined; by: string | undefined };

/** Which products the address asks for. */
export function useScope(): Scope {
  const { of, by } = Object.fromEntries(useLocation().searchParams);
  return { of, by };
}

export const productsPath = (part = "", scope: Partial<Scope> = {}): string =>
  withQuery(`/products${part && `/${part}`}`, scope);

export const backTo = (scope: Partial<Scope> = {}) => ({ href: productsPath("", scope), text: "Products" });
