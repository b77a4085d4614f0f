import { useRef, useState } from "preact/hooks";
import { Button, isRepeat } from "../ui/button.tsx";
import { typedIn } from "../ui/field.tsx";
import {
  type BuiltRule,
  builtRule,
  CONDITIONS,
  EVENTS,
  type Form,
  formsFor,
  isOptional,
  OWN_WORDS,
  type Part,
  ruleText,
  type Subject,
  standsAlone,
} from "./forms.ts";

/** A rule keeps the text that it came with until it is changed, since what it remembers goes by its text. */
export interface HeldRule {
  text: string;
  built: BuiltRule;
}

const held = (built: BuiltRule): HeldRule => ({ built, text: ruleText(built) });
const joined = (texts: string[]): string => texts.filter(Boolean).join("\n");

/** The rules as they are being built. They follow `when` if something else changes that, and a field that is renamed. */
export function useRules(
  when: string[],
  subjects: Subject[],
  onChange: (when: string[]) => void,
): [HeldRule[], (rules: HeldRule[]) => void] {
  const state = useRef({ rules: [] as HeldRule[], subjects });
  const [, redraw] = useState({});
  const setRules = (rules: HeldRule[]): void => {
    state.current.rules = rules;
    redraw({});
    onChange(rules.map(({ text }) => text).filter(Boolean));
  };
  if (joined(state.current.rules.map(({ text }) => text)) !== joined(when))
    state.current.rules = when.filter(Boolean).map((text) => ({ text, built: builtRule(text, subjects) }));
  const renamed = afterRename(state.current.rules, state.current.subjects, subjects);
  state.current.subjects = subjects;
  if (renamed) queueMicrotask(() => setRules(renamed));
  return [state.current.rules, setRules];
}

function afterRename(rules: HeldRule[], before: Subject[], after: Subject[]): HeldRule[] | undefined {
  const onlyIn = (these: Subject[], those: Subject[]): Subject[] =>
    these.filter(({ id }) => !those.some((one) => one.id === id));
  const [[old, another], [fresh]] = [onlyIn(before, after), onlyIn(after, before)];
  const speaksOfIt = ({ built }: HeldRule): boolean => built.some(({ subject }) => subject === old?.id);
  if (!old || !fresh || another || old.kinds[0] !== fresh.kinds[0] || !rules.some(speaksOfIt)) return undefined;
  const moved = (part: Part): Part => (part.subject === old.id ? { ...part, subject: fresh.id } : part);
  return rules.map((rule) => (speaksOfIt(rule) ? held(rule.built.map(moved) as BuiltRule) : rule));
}

/** The first that is not there yet, so that each click adds something new. */
function nextRule(rules: HeldRule[], subjects: Subject[]): HeldRule {
  const offered = subjects.flatMap((subject) =>
    formsFor(EVENTS, subject).map((form): Part => ({ subject: subject.id, form, value: "" })),
  );
  const isFree = ({ subject, form }: Part): boolean =>
    !rules.some(({ built: [event] }) => event.subject === subject && event.form === form);
  return held([offered.find(isFree) ?? (offered[0] as Part)]);
}

interface ListProps {
  rules: HeldRule[];
  subjects: Subject[];
  /** What to say beside each rule. */
  notes?: (string | undefined)[] | undefined;
  onChange(rules: HeldRule[]): void;
}

export function RuleList({ rules, subjects, notes, onChange }: ListProps) {
  const list = useRef<HTMLDivElement>(null);
  const change = (next: HeldRule[], focus: string): void => {
    onChange(next);
    requestAnimationFrame(() => list.current?.querySelector<HTMLElement>(focus)?.focus());
  };
  return (
    <div class="entry-list" ref={list}>
      {rules.map(({ built }, at) => (
        <Rule
          key={at}
          name={`Rule ${at + 1}`}
          rule={built}
          subjects={subjects}
          note={notes?.[at]}
          onChange={(next) => onChange(rules.with(at, held(next)))}
          onRemove={() => change(rules.toSpliced(at, 1), ":scope > .button")}
        />
      ))}
      <Button
        isSmall
        icon="plus"
        onClick={() => change([...rules, nextRule(rules, subjects)], ".rule:last-of-type select")}
      >
        Add a rule
      </Button>
    </div>
  );
}

interface RuleProps {
  name: string;
  rule: BuiltRule;
  subjects: Subject[];
  note: string | undefined;
  onChange(rule: BuiltRule): void;
  onRemove(): void;
}

function Rule({ name, rule, subjects, note, onChange, onRemove }: RuleProps) {
  const box = useRef<HTMLFieldSetElement>(null);
  const testable = subjects.filter((subject) => formsFor(CONDITIONS, subject).length);
  const change = (parts: Part[], focus?: string): void => {
    const next = parts as BuiltRule;
    onChange(standsAlone(next) ? [next[0]] : next);
    if (focus)
      requestAnimationFrame(() => [...(box.current?.querySelectorAll<HTMLElement>(focus) ?? [])].at(-1)?.focus());
  };
  const addCondition = (): void => {
    const subject = testable.find(({ kinds }) => kinds[0] === "text") ?? (testable[0] as Subject);
    change(
      [...rule, { subject: subject.id, form: formsFor(CONDITIONS, subject)[0] as Form, value: "" }],
      ".rule-words > :first-child",
    );
  };
  const mayFilter = !standsAlone(rule) && testable.length > 0;
  return (
    <fieldset class="rule" aria-label={name} ref={box}>
      {rule.map((part, at) => (
        <div key={at} class="rule-part">
          <span class="rule-joint">{["When", "if"][at] ?? "and"}</span>
          <PartFields
            {...{ part, at, subjects: at ? testable : subjects }}
            onChange={(next) =>
              change(
                rule.with(
                  at,
                  next.subject === OWN_WORDS.id && part.subject !== OWN_WORDS.id
                    ? { ...next, value: ruleText(rule) }
                    : next,
                ),
              )
            }
          />
          <Button
            kind="quiet"
            icon="close"
            label={at ? `Remove condition ${at}` : `Remove ${name.toLowerCase()}`}
            onClick={(event) =>
              isRepeat(event) || (at ? change(rule.toSpliced(at, 1), ".rule-foot .button") : onRemove())
            }
          />
        </div>
      ))}
      {(mayFilter || note) && (
        <div class="rule-foot">
          {mayFilter && (
            <Button isSmall kind="quiet" icon="plus" onClick={addCondition}>
              Only if…
            </Button>
          )}
          <span class="hint">{note}</span>
        </div>
      )}
    </fieldset>
  );
}

const INPUTS: Record<NonNullable<Form["input"]>, { label: string; placeholder: string }> = {
  percent: { label: "Percent", placeholder: "any" },
  amount: { label: "Amount", placeholder: "20" },
  texts: { label: "Words", placeholder: "one, or another" },
  phrase: { label: "Phrase", placeholder: "tickets on sale" },
  rule: { label: "Rule", placeholder: "new if name contains red" },
};

function PartFields({
  part,
  at,
  subjects,
  onChange,
}: {
  part: Part;
  at: number;
  subjects: Subject[];
  onChange(part: Part): void;
}) {
  const table = at ? CONDITIONS : EVENTS;
  const subject = subjects.find(({ id }) => id === part.subject);
  const forms = subject ? formsFor(table, subject) : [part.form];
  const labelled = (what: string): string => (at ? `${what} of condition ${at}` : what);
  const choose = (id: string, form: Form): void =>
    onChange({ subject: id, form, value: form.input === part.form.input ? part.value : "" });
  const chooseSubject = (id: string): void => {
    const fitting = formsFor(
      table,
      subjects.find((one) => one.id === id),
    );
    choose(id, fitting.includes(part.form) ? part.form : (fitting[0] ?? part.form));
  };
  const { input } = part.form;
  const field = input && (
    <input
      class={`input of-${input}`}
      aria-label={labelled(INPUTS[input].label)}
      placeholder={INPUTS[input].placeholder}
      inputMode={input === "percent" ? "decimal" : undefined}
      required={!isOptional(part.form)}
      spellcheck={false}
      value={part.value}
      onInput={(event) => onChange({ ...part, value: typedIn(event) })}
    />
  );
  return (
    <div class="rule-words">
      {subjects.length > 1 && (
        <select
          class="input"
          aria-label={labelled("Subject")}
          value={part.subject}
          onChange={(event) => chooseSubject(typedIn(event))}
        >
          {!subject && <option value={part.subject}>{part.subject.slice(1)} (gone)</option>}
          {subjects.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      )}
      {part.form.label && (
        <select
          class="input"
          aria-label={at ? labelled("Test") : "Event"}
          value={forms.indexOf(part.form)}
          onChange={(event) => choose(part.subject, forms[Number(typedIn(event))] as Form)}
        >
          {forms.map(({ label }, index) => (
            <option key={label} value={index}>
              {label}
            </option>
          ))}
        </select>
      )}
      {input === "percent" ? <span class="rule-percent">by at least {field} %</span> : field}
    </div>
  );
}
