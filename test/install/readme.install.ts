import { join } from "node:path";
import { expect, inject, it } from "vitest";
import { textOf } from "../docs/pages.ts";
import { stepsOf } from "../docs/steps.ts";
import { ROOT } from "./checkout.ts";
import { emptyFolder, userIn, withRegistry } from "./user.ts";

it("installs globally from a git address with the README's command, and runs its demo", async () => {
  const prefix = emptyFolder();
  const lines = stepsOf(textOf("README.md")).flatMap(({ line }) => line ?? []);
  const [install, demo] = lines;
  const user = userIn(emptyFolder(), join(prefix, "bin"));

  const said = await user.run(install.replace("GIT_URL", inject("gitUrl").replace("git+", "")), {
    ...withRegistry(),
    npm_config_prefix: prefix,
  });

  expect(said).not.toContain("EBADENGINE");
  expect(await user.run(demo)).toContain("£7.50 → £5.95");
});

it("starts the demo in the checkout, and puts the checkout on the path", async () => {
  const prefix = emptyFolder();
  // Its script would build again, under the feet of the other tests.
  await userIn(ROOT).run("npm link --ignore-scripts --no-audit", { npm_config_prefix: prefix });

  expect(await userIn(prefix, join(prefix, "bin")).run("wrapwatch --help")).toContain("Usage: wrapwatch");
  expect(await userIn(ROOT).run("npm start")).toContain("£7.50 → £5.95");
});
