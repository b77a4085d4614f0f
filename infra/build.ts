import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build } from "esbuild";

const SOURCES = fileURLToPath(new URL("../lambdas", import.meta.url));

/** The SDK is bundled too: the one that was tested, not the one that the runtime happens to hold. */
const OPTIONS: BuildOptions = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  outExtension: { ".js": ".mjs" },
  // Names and short lines are kept for the stack traces in logs.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // CommonJS packages load Node's own modules through `require`, which an ES module lacks.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  logLevel: "warning",
};

/** Writes `core/`, whose handlers share their code so that the package holds it once, and `render/`. */
export async function bundleHandlers(folder: string): Promise<void> {
  const bundle = async (name: string, handlers: string[], external: string[] = []): Promise<void> => {
    const [outdir, entryPoints] = [join(folder, name), handlers.map((handler) => join(SOURCES, `${handler}.ts`))];
    await rm(outdir, { recursive: true, force: true });
    await build({ ...OPTIONS, entryPoints, outdir, external });
  };
  await bundle("core", ["dispatch", "check", "repair", "export"]);
  // Playwright reads files of its own package as it runs.
  await bundle("render", ["render"], ["playwright-core"]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await bundleHandlers(process.argv[2] ?? "dist/lambdas");
