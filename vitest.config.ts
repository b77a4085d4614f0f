import { defineConfig } from "vitest/config";

/** These start programs, browsers or the AWS stand-ins, or live through long generated stories. */
const SLOW = [
  "test/{api,backends,cli,console,copying,docs,exports,faults,infra,install,lambdas}/**/*.test.ts",
  "test/web/render/*.test.ts",
  "test/checking/{shop,listing,shortcut}.test.ts",
  "test/checking/catalogue/*.test.ts",
  "test/finders/{coverage,crawl*}.test.ts",
  "test/readers/examples/health/property.test.ts",
  "test/store/migrations.test.ts",
  "test/products/{alerts,morning}.test.ts",
];

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores runs one file at a time.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Some tests provoke errors that are rightly logged.
    silent: "passed-only",
    env: { AWS_EC2_METADATA_DISABLED: "true", AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true" },
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], exclude: SLOW, isolate: false } },
      { extends: true, test: { name: "slow", include: SLOW } },
    ],
  },
});
