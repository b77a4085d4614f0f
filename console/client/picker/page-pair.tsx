import { useMemo } from "preact/hooks";
import type { IncidentView } from "../../server/picking/breakage.ts";
import type { FramedPage, IncidentPages } from "../../server/picking/breakage-routes.ts";
import { useApi } from "../services/api.ts";
import { momentOf } from "../services/format.ts";
import { Await, Empty } from "../ui/states.tsx";
import { PageFrame } from "./page-frame.tsx";
import { Swatch } from "./rows-table.tsx";

const [FOUND, MISSED] = ["#10b981", "#ef4444"];
const SWEPT = "It is not in the archive.";

/** The last good page beside the one that failed. */
export function PagePair({ path, incident, isLit }: { path: string; incident: IncidentView; isLit: boolean }) {
  const pages = useApi<IncidentPages>(`${path}/breakage/${encodeURIComponent(incident.id)}/pages`);
  return (
    <Await of={pages}>
      {({ before, after }) => (
        <div class="page-pair">
          <Side title="Last good page" page={before} otherwise={SWEPT} isLit={isLit} />
          <Side
            title={incident.status === "repaired" ? "The changed page" : "The page that failed"}
            page={after}
            otherwise={incident.isTeachable ? SWEPT : "The site sent none."}
            isLit={isLit}
          />
        </div>
      )}
    </Await>
  );
}

interface SideProps {
  title: string;
  page: FramedPage | undefined;
  otherwise: string;
  /** Its rows have places in it. */
  isLit: boolean;
}

function Side({ title, page, otherwise, isLit }: SideProps) {
  const { found = [], missed = [] } = page ?? {};
  const layers = useMemo(
    () => [
      { colour: FOUND, places: found },
      { colour: MISSED, places: missed },
    ],
    [page],
  );
  const focus = useMemo(() => [...missed, ...found], [page]);
  return (
    <section class="card pane" aria-label={title}>
      <div class="card-head">
        <h2>{title}</h2>
        {page && <span class="hint">{momentOf(page.atMs)}</span>}
      </div>
      {page ? (
        <PageFrame key={page.frame} src={page.frame} title={title} layers={layers} focus={focus} />
      ) : (
        <Empty icon="info" title="No page">
          {otherwise}
        </Empty>
      )}
      {page && isLit && (
        <div class="pane-foot">
          <span class="colour-key">
            {found.length > 0 && (
              <span>
                <Swatch colour={FOUND} /> Known, and read
              </span>
            )}
            {missed.length > 0 && (
              <span>
                <Swatch colour={MISSED} /> Known, on the page, and not read
              </span>
            )}
            {!focus.length && "None of the known rows is on this page."}
          </span>
        </div>
      )}
    </section>
  );
}
