import { HTTPException } from "hono/http-exception";
import { once, type World } from "../../../shared/app/basics.ts";
import type { Draft } from "./draft.ts";
import { DraftStore } from "./draft-store.ts";
import type { ShownPage } from "./shown-page.ts";

/** The pages that a console has open. A draft's id is not its frame's, which is known without the token. */
export const openPagesOf: (world: World) => { drafts: DraftStore<Draft>; frames: DraftStore<ShownPage> } = once(
  ({ clock }) => ({
    drafts: new DraftStore(clock, 6),
    frames: new DraftStore(clock, 10),
  }),
);

export const frameOf = (world: World, shown: ShownPage): string =>
  `/frame/${openPagesOf(world).frames.put(shown)}/page`;

export function draftOf(world: World, id: string): Draft {
  const draft = openPagesOf(world).drafts.get(id);
  if (!draft) throw new HTTPException(410, { message: "This page is no longer held. Open it again." });
  return draft;
}
