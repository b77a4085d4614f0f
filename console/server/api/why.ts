import { z } from "zod";
import { textOf } from "../../../shared/app/basics.ts";
import { checkAddressNow } from "../../../shared/app/check.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { explainValue } from "../../../shared/app/explain-value.ts";
import { columnsOf, provenanceOfRow, titleOfChange, watchNamed } from "../../../shared/app/history.ts";
import { acceptTerms, settleValue } from "../../../shared/app/settle.ts";
import { Flag, Text } from "../../../shared/app/use-cases/inputs.ts";
import { Count, Status } from "../../../shared/app/use-cases/shapes.ts";
import { useCase } from "../../../shared/app/use-cases/use-case.ts";
import { CONSOLE } from "../http/wording.ts";
import { rolesOf } from "../views/roles.ts";
import { Why, whyOf } from "../views/why.ts";
import { checkedRef, missing, OneRow } from "./parameters.ts";
import { onScreen, type Route, type Routes } from "./route.ts";

const why = useCase({
  summary: "Explain one value of a row from its archived page",
  input: OneRow.extend({
    field: Text.optional().describe("By default its price."),
    at: z.iso.datetime().optional().describe("By default now."),
  }),
  output: Why,
  async run({ world }, asked) {
    const [watch, ref] = [await watchNamed(world.table, asked.watch), checkedRef(asked.ref)];
    const fields = await columnsOf(world, watch);
    const roles = rolesOf(watch, fields);
    const field = asked.field ?? roles.figure ?? fields[0]?.name ?? "";
    if (!fields.some(({ name }) => name === field)) throw new InputError(`"${watch.name}" has no column "${field}".`);
    const explained = await explainValue(world, watch, {
      ref,
      field,
      atMs: asked.at ? Date.parse(asked.at) : undefined,
    });
    if (!explained) throw missing("That row was not listed then.");
    const title =
      textOf(explained.row[roles.title ?? ""]) || titleOfChange({ before: null, after: explained.row }, fields);
    return whyOf(world, watch, field, title, explained);
  },
});

const settle = useCase({
  summary: "Say which amount on its page a value is, from now on",
  input: OneRow.extend({
    field: Text,
    text: z.string().max(20_000).describe("The amount as the page shows it."),
    isConfirmed: Flag.describe("Store it even if it alters other values."),
  }),
  output: z.object({
    alters: z
      .array(z.object({ title: z.string(), before: z.string(), after: z.string() }))
      .describe("Other values that would be read otherwise. If there are any, nothing was stored."),
  }),
  run: async ({ world }, { watch, ref, ...given }) => ({
    alters: await settleValue(world, await watchNamed(world.table, watch), { ref: checkedRef(ref), ...given }),
  }),
});

const checkRow = useCase({
  summary: "Check the page of one row, and wait for it",
  input: OneRow,
  output: z.object({ status: Status.nullable() }),
  async run({ world }, { watch, ref }) {
    const provenance = await provenanceOfRow(world, await watchNamed(world.table, watch), checkedRef(ref));
    if (!provenance) throw missing("There is no history of that row.");
    return { status: (await checkAddressNow(world, watch, provenance.observation.url)).status };
  },
});

const accept = useCase({
  summary: "Accept the new terms of a row's page, such as another currency",
  input: OneRow,
  output: z.object({
    isNew: z.boolean().describe("False if its page had gone back to the old ones."),
    left: Count.describe("The watch's other pages that have switched alike, and are still to follow."),
  }),
  run: async ({ world }, { watch, ref }) => acceptTerms(world, await watchNamed(world.table, watch), checkedRef(ref)),
});

export const whyRoute: Route = { at: "GET /watches/{watch}/rows/{ref}/why", does: why, wording: CONSOLE };

export const settlingRoutes: Routes = onScreen({
  settleValue: { at: "POST /watches/{watch}/rows/{ref}/settle", does: settle },
  checkRow: { at: "POST /watches/{watch}/rows/{ref}/check", does: checkRow },
  acceptTerms: { at: "POST /watches/{watch}/rows/{ref}/accept-terms", does: accept },
});
