import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Why, WhyAmount } from "../../../server/views/why.ts";
import { colourOf, type Layer } from "../../picker/frame-paint.ts";
import { PageFrame } from "../../picker/page-frame.tsx";
import { Empty } from "../../ui/states.tsx";

const [READ, OTHER] = [colourOf(0), colourOf(6)];

/** The archived page with the value marked or, in data, the record that it stands in. */
export function Source({ why, pointed }: { why: Why; pointed: WhyAmount | undefined }) {
  const { frame, place, amounts, members } = why;
  const layers = useMemo(
    (): Layer[] => [
      { colour: OTHER, places: amounts.flatMap((one) => (!one.isRead && one.place) || []) },
      { colour: OTHER, strength: "strong", places: pointed?.place && !pointed.isRead ? [pointed.place] : [] },
      { colour: READ, strength: "strong", places: place ? [place] : [] },
    ],
    [why, pointed],
  );
  const focus = useMemo(() => [pointed, why, ...amounts].flatMap((one) => one?.place ?? []), [why, pointed]);
  return (
    <div class="why-source">
      {members ? (
        <Members members={members} field={why.field} />
      ) : frame ? (
        <PageFrame key={frame} src={frame} title="The archived page" layers={layers} focus={focus} />
      ) : (
        <Empty icon="info" title="Its page is not in the archive">
          Pages are deleted when their time to be kept is up. The value stays in the history.
        </Empty>
      )}
    </div>
  );
}

function Members({ members, field }: { members: NonNullable<Why["members"]>; field: string }) {
  const list = useRef<HTMLDListElement>(null);
  useEffect(() => {
    const { offsetTop = 0 } = list.current?.querySelector("mark") ?? {};
    list.current?.scrollTo(0, offsetTop - list.current.clientHeight / 2);
  }, []);
  return (
    <dl class="members" ref={list} tabIndex={0}>
      {members.map((one, at) => (
        <div key={at}>
          <dt>{one.path}</dt>
          <dd>{one.field === field ? <mark>{one.text}</mark> : one.text}</dd>
        </div>
      ))}
    </dl>
  );
}
