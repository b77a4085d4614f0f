/** One file imports another. Both are paths from the project's root. */
export type Import = [from: string, to: string];

/** For each folder, the others that it imports, each with one import that shows it. */
type Graph = Map<string, Map<string, Import>>;

/**
 * The two folders that an import joins, side by side in the nearest folder that holds both files. A folder's own files
 * count as one more beside its subfolders, so it cannot both import a subfolder and be imported by it.
 */
function foldersOf([from, to]: Import): [string, string] {
  const [ours, theirs] = [from, to].map((path) => path.split("/").slice(0, -1)) as [string[], string[]];
  let depth = 0;
  while (depth < ours.length && ours[depth] === theirs[depth]) depth++;
  const nameOf = (parts: string[]): string => parts.slice(0, depth + 1).join("/") + (parts.length > depth ? "/" : "/*");
  return [nameOf(ours), nameOf(theirs)];
}

/** Circles between folders, at every depth, each as the imports that close it. Types count as well. */
export function circlesIn(imports: Import[]): Import[][] {
  const graph: Graph = new Map();
  for (const one of imports) {
    const [from, to] = foldersOf(one);
    if (from !== to) graph.set(from, (graph.get(from) ?? new Map()).set(to, one));
  }
  const circles: Import[][] = [];
  const done = new Set<string>();
  const visit = (folder: string, path: [string, Import][]): void => {
    const start = path.findIndex(([earlier]) => earlier === folder);
    if (start >= 0) circles.push(path.slice(start).map(([, one]) => one));
    if (start >= 0 || done.has(folder)) return;
    for (const [next, one] of graph.get(folder) ?? []) visit(next, [...path, [folder, one]]);
    done.add(folder);
  };
  for (const folder of graph.keys()) visit(folder, []);
  return circles;
}
