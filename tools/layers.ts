import { cruise, format, type ICruiseResult } from "dependency-cruiser";
import extractOptions from "dependency-cruiser/config-utl/extract-depcruise-options";
import { circlesIn, type Import } from "./circles.ts";

const FOLDERS = ["shared", "cli", "console", "lambdas", "infra"];
/** dependency-cruiser finds nothing wrong when it cannot read TypeScript at all. */
const LEAST_MODULES = 300;

const options = await extractOptions("./.dependency-cruiser.cjs");
const result = (await cruise(FOLDERS, options, options.enhancedResolveOptions)).output as ICruiseResult;
const isOwn = (path: string): boolean => FOLDERS.includes(path.split("/")[0] as string);
const imports = result.modules.flatMap(({ source, dependencies }) =>
  dependencies.map(({ resolved }): Import => [source, resolved]).filter((files) => files.every(isOwn)),
);
const circles = circlesIn(imports);

console.log((await format(result, { outputType: "err" })).output);
for (const circle of circles)
  console.log(`Folders import each other in a circle:\n${circle.map((one) => `  ${one.join(" → ")}\n`).join("")}`);
const isBlind = result.modules.length < LEAST_MODULES;
if (isBlind) console.log("The rules saw too few modules.");
process.exitCode = result.summary.error || circles.length || isBlind ? 1 : 0;
