import { type Field, fieldFor, type Role, type Watch } from "../../../shared/app/basics.ts";
import { figureField } from "../../../shared/app/history.ts";

/** Which of a watch's fields play the usual parts. */
export interface Roles {
  title: string | null;
  /** The price or else the first number: what its charts show. */
  figure: string | null;
  listPrice: string | null;
  stock: string | null;
  link: string | null;
}

export function rolesOf(watch: Watch, fields: Field[]): Roles {
  const nameOf = (role: Role): string | null => fieldFor(role, fields)?.name ?? null;
  return {
    title: nameOf("title"),
    figure: figureField(watch, fields)?.name ?? null,
    listPrice: nameOf("listPrice"),
    stock: nameOf("availability"),
    link: nameOf("url"),
  };
}
