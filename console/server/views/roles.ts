import { z } from "zod";
import { type Field, fieldFor, type Role, type Watch } from "../../../shared/app/basics.ts";
import { figureField } from "../../../shared/app/history.ts";
import { Note } from "../../../shared/app/use-cases/shapes.ts";

export const Roles = z
  .object({
    title: Note,
    figure: Note.describe("The price or else the first number: what its charts show."),
    ...{ listPrice: Note, stock: Note, link: Note },
  })
  .meta({ id: "Roles", description: "Which of a watch's fields play the usual parts." });

export type Roles = z.output<typeof Roles>;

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
