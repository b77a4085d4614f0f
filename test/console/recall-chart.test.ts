import { expect, it } from "vitest";
import { RecallChart } from "../../console/client/picker/recall-chart.tsx";

const childrenOf = (node) => [node?.props?.children].flat(2).filter(Boolean);
const within = (node) => [node, ...childrenOf(node).flatMap(within)];

it.each([
  ["ok", "Healthy"],
  ["repaired", "Repaired"],
  ["partial", "Partial"],
  ["broken", "Broken"],
  ["unavailable", "Unavailable"],
])("names the colour of a check that was %s", (status, name) => {
  const nodes = within(RecallChart({ points: [{ atMs: 0, status, recall: { known: 2, present: 2, found: 2 } }] }));
  const bar = nodes.find(({ type }) => type === "li");
  const key = childrenOf(nodes.find(({ props }) => props?.class === "colour-key"));
  expect(key.map((entry) => [entry.props.class, childrenOf(entry).at(-1)])).toEqual([[bar.props.class, name]]);
});
