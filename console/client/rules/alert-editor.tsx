import { useEffect, useRef } from "preact/hooks";
import type { ShownPreview } from "../../server/api/rules.ts";
import { counted } from "../services/format.ts";
import { watchPath } from "../services/router.ts";
import { usePosted } from "../services/use-posted.ts";
import { ChannelChoice, WhoIsTold } from "./audience.tsx";
import { isWhole, type Subject } from "./forms.ts";
import { Preview } from "./preview.tsx";
import { RuleList, useRules } from "./rule-list.tsx";
import { CATALOG_SUBJECTS, subjectsOf, type Watched } from "./subjects.ts";

interface Bound {
  value: string[];
  onChange(value: string[]): void;
}

export interface Chosen {
  when: Bound;
  notify: Bound;
}

/** For a form that holds a list as the lines of one text. */
export const asLines = ({ value, onChange }: { value: string; onChange(value: string): void }): Bound => ({
  value: value.split("\n").filter(Boolean),
  onChange: (lines) => onChange(lines.join("\n")),
});

interface WatchProps extends Chosen, Watched {
  /** Absent for a watch that is not saved yet, and so has no past. */
  name?: string | undefined;
  tags?: string[] | undefined;
}

/** A watch's rules, what they would have sent, and who will be told. */
export const WatchAlerts = ({ name, tags = [], fields, hasShops, ...chosen }: WatchProps) => (
  <AlertEditor
    {...chosen}
    tags={tags}
    subjects={subjectsOf({ fields, hasShops })}
    previewPath={name && watchPath(name, "preview")}
  />
);

export const CatalogAlerts = (chosen: Chosen) => (
  <AlertEditor
    {...chosen}
    subjects={CATALOG_SUBJECTS}
    previewPath={chosen.when.value.length ? "/catalog/preview" : undefined}
    caveat="By today's sheet, matches and exchange rates."
  />
);

interface EditorProps extends Chosen {
  subjects: Subject[];
  tags?: string[];
  previewPath: string | undefined;
  caveat?: string;
}

function AlertEditor({ when, notify, subjects, tags, previewPath, caveat }: EditorProps) {
  const [rules, setRules] = useRules(when.value, subjects, when.onChange);
  const isUnfinished = !rules.every(({ built }) => isWhole(built));
  const preview = usePosted<ShownPreview>(previewPath && !isUnfinished ? previewPath : null, { when: when.value });
  const counts = rules.length > 1 && !isUnfinished && !preview.isLoading ? preview.data?.counts : undefined;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (new URLSearchParams(location.search).get("at") === "alerts") box.current?.scrollIntoView({ block: "center" });
  }, []);
  return (
    <div class="stack alert-editor" ref={box}>
      <RuleList
        rules={rules}
        subjects={subjects}
        notes={counts?.map((times) => (times === 1 ? "Met once" : `Met ${counted(times, "time")}`))}
        onChange={setRules}
      />
      {previewPath && <Preview {...{ preview, isUnfinished, caveat }} ruleCount={rules.length} />}
      <ChannelChoice {...notify} />
      <WhoIsTold when={when.value} notify={notify.value} tags={tags} />
    </div>
  );
}
