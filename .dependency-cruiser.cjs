/** The folders of shared/, lowest first. Each may import those before it, and the small files beside them. */
const LAYERS = [
  "values",
  "matching",
  "rows",
  "model",
  "html",
  "files",
  "data",
  "prices",
  "readers",
  "ports",
  "web",
  "finders",
  "store",
  "alerts",
  "checking",
  "history",
  "retention",
  "exports",
  "products",
  "scheduling",
  "copying",
  "backends",
  "watch-file",
  "importing",
  "app",
];
const PURE = "^shared/(values|matching|rows|model|html|data|prices|readers)/|^shared/[^/]+$|^shared/app/library\\.ts";

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, at) =>
      forbid(
        "layers-point-down",
        { path: `^shared/${layer}/` },
        { path: `^shared/(${LAYERS.slice(at + 1).join("|")})/` },
      ),
    ),
    forbid("every-folder-has-a-layer", {}, { path: `^shared/(?!(${LAYERS.join("|")})/)[^/]+/` }),
    forbid("shared-knows-no-host", { path: "^shared/" }, { path: "^(cli|console|lambdas|infra|bench|test)/" }),
    forbid("hosts-import-only-app", { path: "^(cli|console|lambdas|infra)/" }, { path: "^shared/(?!app/)" }),
    forbid(
      "hosts-do-not-meet",
      { path: "^(cli|console|lambdas|infra)/" },
      {
        path: "^(cli|console|lambdas|infra|test)/",
        pathNot: "^$1/|^console/server/(monitor/)?start\\.ts|^cli/wording/",
      },
    ),
    forbid("only-the-cli-starts-the-console", { path: "^(lambdas|infra)/" }, { path: "^console/" }),
    forbid("the-console-has-its-own-words", { path: "^console/" }, { path: "^cli/" }),
    forbid(
      "the-client-takes-only-types-from-the-server",
      { path: "^console/client/" },
      { path: "^(console/server/|shared/(?!app/basics\\.ts))", dependencyTypesNot: ["type-only"] },
    ),
    forbid(
      "only-the-registries-know-the-readers",
      { path: "^shared/", pathNot: "^shared/(readers/|app/(library|pages|picking)\\.ts|finders/coverage/)" },
      { path: "^shared/readers/[^/]+/" },
    ),
    forbid("pure-code-does-no-io", { path: PURE }, { dependencyTypes: ["core"], pathNot: "^(node:)?crypto$" }),
    forbid("browser-stays-in-render", { pathNot: "^shared/web/render/" }, { path: "node_modules/playwright-core/" }),
    forbid(
      "the-browser-is-loaded-lazily",
      { path: "^shared/", pathNot: "^shared/(web/render/|app/render\\.ts)" },
      { path: "^shared/web/render/(?!remote\\.ts)", dynamic: false },
    ),
    forbid("drivers-stay-in-backends", { pathNot: "^shared/backends/" }, { path: "node_modules/(@aws-sdk|libsql)/" }),
    forbid("cdk-stays-in-infra", { pathNot: "^infra/" }, { path: "node_modules/(aws-cdk-lib|constructs)/" }),
    forbid("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    forbid("imports-resolve", {}, { couldNotResolve: true, dependencyTypesNot: ["type-only"] }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
