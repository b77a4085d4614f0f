import { HTTPException } from "hono/http-exception";
import { once, type World } from "../../../shared/app/basics.ts";
import { type Draft, type StepView, samplesOf, viewOfStep } from "./draft.ts";
import { DraftStore } from "./draft-store.ts";
import type { ShownPage } from "./shown-page.ts";

interface OpenPages {
  drafts: DraftStore<Draft>;
  frames: DraftStore<ShownPage>;
  /** Addresses that were pasted or uploaded. */
  lists: DraftStore<string[]>;
}

/** A draft as the picker gets it. */
export interface Opened {
  id: string;
  url: string;
  frame: string;
  /** The steps that can be gone back to, and last the one that stands. */
  views: StepView[];
  samples: Record<string, string>;
}

/** The pages that a console has open. A draft's id is not its frame's, which is known without the token. */
export const openPagesOf: (world: World) => OpenPages = once(({ clock }) => ({
  drafts: new DraftStore(clock, 6),
  frames: new DraftStore(clock, 10),
  lists: new DraftStore(clock, 6),
}));

export const frameOf = (world: World, shown: ShownPage): string =>
  `/frame/${openPagesOf(world).frames.put(shown)}/page`;

export const openedOf = (world: World, id: string, draft: Draft, steps: number[]): Opened => ({
  id,
  url: draft.url,
  frame: frameOf(world, draft.shown),
  views: steps.map((step) => viewOfStep(draft, step)),
  samples: samplesOf(draft),
});

function gone(message: string): never {
  throw new HTTPException(410, { message });
}

export const draftOf = (world: World, id: string): Draft =>
  openPagesOf(world).drafts.get(id) ?? gone("This page is no longer held. Open it again.");

export const listOf = (world: World, id: string): string[] =>
  openPagesOf(world).lists.get(id) ?? gone("These addresses are no longer held. Start over, and give them again.");
