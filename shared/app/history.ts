// Reading what is stored: watches, rows, changes and their past.

export { describeMove, movesOf, titleOfChange, wholePercent } from "../alerts/messages/moves.ts";
export { percentBetween } from "../alerts/rules/measure.ts";
export {
  type ChangeFilter,
  changePage,
  changesOfChecks,
  checksIn,
  partsOfChange,
  recentChecks,
  storedChangesIn,
} from "../history/changes.ts";
export { failedRunsIn } from "../history/failed-runs.ts";
export { type Observation, type RowHistory, recentHistories, rowHistory, withdrawnOf } from "../history/history.ts";
export { factsOf, type Overview, overviewOf, type Survey, surveyOf } from "../history/overview.ts";
export { onlyRowEver, pickRow } from "../history/pick.ts";
export { failingStatus, firstUnsure, hasUnsureRows, listedRows, unreadPages } from "../history/rows.ts";
export { type Selection, selectWatches, someWatches } from "../history/select.ts";
export { checkBehind, type Provenance, provenanceOfChange, provenanceOfRow } from "../history/source.ts";
export { chartPointsOf, type DatedValue, figureField, isRecorded, type Trend, trendsOf } from "../history/trend.ts";
export { isOfTerms } from "../model/check.ts";
export { shapeOf, traitsOf } from "../readers/traits.ts";
export { type MarkedWords, markedWords } from "../rows/prose/changed-words.ts";
export { openingOf } from "../rows/prose/words.ts";
export { columnsOf, wrapperOf } from "../store/archive.ts";
export { jobOf, setPaused } from "../store/jobs.ts";
export { lastKnownRow } from "../store/past.ts";
export { isNameTaken, watchNamed } from "../store/watches.ts";
export { saysSoldOut } from "../values/stock.ts";
