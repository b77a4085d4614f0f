// Fits the matcher's weights on labelled pairs, and says how they do on pairs and on whole sets that were left out.
// The folder has SET/training.jsonl.gz, with a `LabelledPair` on each line. Each set's rows are matched as two tables,
// and links are judged on the pairs that have a label.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type Item, likenessOf, matchItems } from "../shared/matching/match.ts";
import { type Neighbourhood, neighbourhoodOf } from "../shared/matching/neighbours.ts";
import { Field } from "../shared/matching/rivals.ts";
import { signalsOf } from "../shared/matching/signals.ts";
import { WEIGHTS, type Weights } from "../shared/matching/weights.ts";
import { fitLogistic, type Sample } from "./tools/logistic.ts";

interface LabelledPair {
  left: Item;
  right: Item;
  same: boolean;
}

/** A share of a set's pairs, as the two tables that a user would give. */
interface Tables {
  set: string;
  fold: number;
  left: Item[];
  right: Item[];
  labels: { left: number; right: number; same: boolean }[];
  neighbourhood: Neighbourhood;
}

const FILE = "training.jsonl.gz";
const FOLDS = 4;
/** Added to the fitted log-odds, since a likely link is reviewed and a missed one is never seen. */
const LEAN = 0.4;

function tablesOf(set: string, fold: number, pairs: LabelledPair[]): Tables {
  const side = (name: "left" | "right") => {
    const texts = [...new Set(pairs.map((pair) => JSON.stringify(pair[name])))].sort();
    const places = new Map(texts.map((text, at) => [text, at]));
    const placeOf = (pair: LabelledPair) => places.get(JSON.stringify(pair[name])) as number;
    return { items: texts.map((text): Item => JSON.parse(text)), placeOf };
  };
  const [left, right] = [side("left"), side("right")];
  const labels = pairs.map((pair) => ({ left: left.placeOf(pair), right: right.placeOf(pair), same: pair.same }));
  return {
    set,
    fold,
    left: left.items,
    right: right.items,
    labels,
    neighbourhood: neighbourhoodOf(left.items, right.items),
  };
}

function readSet(folder: string, set: string): Tables[] {
  const lines = gunzipSync(readFileSync(join(folder, set, FILE)))
    .toString()
    .trim()
    .split("\n");
  const pairs = lines.map((line): LabelledPair => JSON.parse(line));
  return Array.from({ length: FOLDS }, (_, fold) =>
    tablesOf(
      set,
      fold,
      pairs.filter((_, at) => at % FOLDS === fold),
    ),
  );
}

function pairSamples({ labels, neighbourhood: { profiles, nearest, offset } }: Tables): Sample[] {
  return labels.flatMap(({ left, right, same }) => {
    const [a, b] = [profiles[left], profiles[right + offset]];
    const isCandidate = nearest[left]?.includes(right + offset) || nearest[right + offset]?.includes(left);
    return a && b && isCandidate ? [{ signals: signalsOf(a, b), same }] : [];
  });
}

function contextSamples({ labels, neighbourhood }: Tables, weights: Weights): Sample[] {
  const field = new Field(neighbourhood, (a, b) => likenessOf(a, b, weights));
  const pairs = new Map(field.pairs.map((pair) => [`${pair.a} ${pair.b - neighbourhood.offset}`, pair]));
  return labels.flatMap(({ left, right, same }) => {
    const pair = pairs.get(`${left} ${right}`);
    return pair ? [{ signals: field.contextOf(pair), same }] : [];
  });
}

function fit(tables: Tables[]): Weights {
  const pair = fitLogistic(tables.flatMap(pairSamples), WEIGHTS.pair);
  const context = fitLogistic(
    tables.flatMap((each) => contextSamples(each, { ...WEIGHTS, pair })),
    WEIGHTS.context,
  );
  return { pair, context: { ...context, base: Number((context.base + LEAN).toFixed(2)) } };
}

function judge({ set, left, right, labels }: Tables, weights: Weights) {
  const links = new Map(matchItems(left, right, weights).map((link) => [`${link.left} ${link.right}`, link]));
  return labels.map(({ left, right, same }) => ({ set, same, link: links.get(`${left} ${right}`) }));
}

function print(title: string, judged: ReturnType<typeof judge>): void {
  const figures = [...new Set(judged.map(({ set }) => set))].map((set) => {
    const all = judged.filter((pair) => pair.set === set);
    const [likely, sure] = [all.filter(({ link }) => link), all.filter(({ link }) => link?.sure)];
    const hits = (pairs: typeof all) => pairs.filter(({ same }) => same).length;
    return {
      set,
      values: [(2 * hits(likely)) / (likely.length + hits(all)), hits(sure) / sure.length, hits(sure) / hits(all)],
    };
  });
  const mean = [0, 1, 2].map((at) => figures.reduce((sum, { values }) => sum + (values[at] ?? 0), 0) / figures.length);
  console.log(`\n${title}: F1, precision of sure links, their recall`);
  for (const { set, values } of [...figures, { set: "mean", values: mean }])
    console.log(set.padEnd(18), values.map((value) => value.toFixed(3)).join("  "));
}

const [folder, only] = process.argv.slice(2);
if (!folder) {
  console.log(
    `To fit the matcher's weights, give a folder that holds SET/${FILE}: npm run bench -- matching-fit FOLDER`,
  );
} else {
  const sets = readdirSync(folder).filter((set) => existsSync(join(folder, set, FILE)));
  const all = sets.flatMap((set) => readSet(folder, set));
  const leavingOut = (key: "fold" | "set") =>
    [...new Set(all.map((tables) => tables[key]))].flatMap((value) => {
      const weights = fit(all.filter((tables) => tables[key] !== value));
      return all.filter((tables) => tables[key] === value).flatMap((tables) => judge(tables, weights));
    });
  const weights = fit(all);
  console.log(JSON.stringify(weights));
  print(
    "On the pairs that they were fitted on",
    all.flatMap((tables) => judge(tables, weights)),
  );
  if (only !== "--quick") {
    print("With a quarter of the pairs left out in turn", leavingOut("fold"));
    if (sets.length > 1) print("With each set left out in turn", leavingOut("set"));
  }
}
