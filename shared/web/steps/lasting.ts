import type { StepMemory } from "../../model/login.ts";
import type { View } from "../../ports/fetcher.ts";

// Which steps hold by their cookies alone, and how a later visit can tell that they still do.

const MOST_TEXTS = 100;

function without(texts: string[], ...others: string[][]): string[] {
  const other = new Set(others.flat());
  return texts.filter((text) => !other.has(text));
}

const within = (texts: string[], others: string[]): string[] => without(texts, without(texts, others));

const isSame = (a: string[], b: string[]): boolean => !without(a, b).length && !without(b, a).length;

/** Whether a page that is opened anew has all that `view` had, and no other rows or amounts. */
const isRestored = (view: View, reopened: View): boolean =>
  isSame(view.content, reopened.content) && !without(view.wordings, reopened.wordings).length;

export interface Trial {
  /** The page as it opened without cookies, and after each step. */
  views: View[];
  /** The page in a new browser that had the steps' cookies. */
  reopened: View;
  /** How many steps it took to sign in, if they did. */
  signInSteps: number;
  /** The reopened page says that it is a member's. */
  isMember: boolean;
}

type Lasting = Pick<StepMemory, "lasting" | "shown" | "gone">;

export const NONE_LAST: Lasting = { lasting: 0, shown: [], gone: [] };

/** `before` is what an earlier trial found. Texts that only one of the two saw are passing ones, and are left out. */
export function lastingOf(trial: Trial, before: Lasting | undefined): Lasting {
  const { views, reopened, signInSteps, isMember } = trial;
  const lasting = Math.max(restoredSteps(trial), isMember ? signInSteps : 0);
  const [first, last] = [views[0], views[lasting]] as [View, View];
  if (!lasting || lasting < signInSteps) return NONE_LAST;
  // A step that changed the rows must have left a text by which its end would show.
  const proves = (shown: string[]): boolean =>
    views.slice(0, lasting).every((view, index) => {
      if (isMember && index < signInSteps) return true;
      const hasChanged = without((views[index + 1] as View).content, view.content).length > 0;
      return !(hasChanged || index + 1 === signInSteps) || without(shown, view.texts).length > 0;
    });
  // "Sign out" tells of the session on every page, while other texts that came with it may be this page's alone.
  const ofSignIn = isMember
    ? without((views[signInSteps] as View).texts, ...views.slice(0, signInSteps).map(({ texts }) => texts))
    : [];
  const brought = without(within(last.texts, reopened.texts), first.texts, ofSignIn);
  const shown = [within(brought, before?.shown ?? []), brought]
    .map((texts) => latestFirst(texts, views).slice(0, MOST_TEXTS))
    .find((texts, index) => proves(texts) && (index > 0 || texts.length > 0));
  const gone = without(first.texts, last.texts, reopened.texts).slice(0, MOST_TEXTS);
  return shown ? { lasting, shown, gone } : NONE_LAST;
}

/** A step with no effect to be seen, such as a size that costs the same today, is not known to last. */
function restoredSteps({ views, reopened }: Trial): number {
  const isLike = (a: View, b: View): boolean => isSame(a.content, b.content) && isSame(a.wordings, b.wordings);
  let count = views.findLastIndex((view) => isRestored(view, reopened));
  while (count > 0 && isLike(views[count] as View, views[count - 1] as View)) count--;
  return Math.max(count, 0);
}

function latestFirst(texts: string[], views: View[]): string[] {
  const seen = views.map((view) => new Set(view.texts));
  const since = (text: string): number => seen.findIndex((one) => one.has(text));
  return texts.toSorted((a, b) => since(b) - since(a));
}

/** Whether a page still shows what the lasting steps brought, and not what they took away. */
export const stillHolds = ({ texts }: View, { shown, gone }: Omit<Lasting, "lasting">): boolean =>
  !without(shown, texts).length && within(gone, texts).length * 2 <= gone.length;
