/** The lines of the README and the guides that their test does not run, and what answers for each. */
const LEFT_OUT = [
  [/^npm (ci|test|start|link|install|pack|init)\b|^cd |^mkdir /, "the install checks"],
  [/^wrapwatch demo\b/, "the install checks and the console's tests"],
  [/^wrapwatch status --probe$/, "the stack's tests, which play its functions"],
  [/^docker compose /, "the install checks, which run the image's commands without Docker"],
  [/^(npx cdk|aws|systemctl|loginctl) /, "nothing: they need AWS or systemd, as their pages say"],
] as const;

export const isLeftOut = (line: string) => LEFT_OUT.some(([pattern]) => pattern.test(line));
