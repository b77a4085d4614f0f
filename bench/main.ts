import { spawnSync } from "node:child_process";
import { join } from "node:path";

const NAMES = [
  "accuracy",
  "startup",
  "extraction",
  "text",
  "data",
  "discover",
  "export",
  "history",
  "matching",
  "matching-fit",
  "console",
  "products",
  "urlwatch",
  "real",
  "heavy",
  "local",
  "aws",
];

const [name, ...args] = process.argv.slice(2);
if (name && !NAMES.includes(name)) {
  console.error(`There is no benchmark named "${name}". Give one of ${NAMES.join(", ")}, or none to run them all.`);
  process.exit(2);
}
const env = { ...process.env, AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true" };
for (const each of name ? [name] : NAMES) {
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${each}.js`), ...args], {
    stdio: "inherit",
    env,
  });
  if (status !== 0) process.exitCode = 1;
}
