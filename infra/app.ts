import { App } from "aws-cdk-lib";
import { InputError } from "../shared/errors.ts";
import { readOptions } from "./options.ts";
import { WrapwatchStack } from "./stack.ts";

try {
  const app = new App();
  const options = readOptions((key) => app.node.tryGetContext(key));
  new WrapwatchStack(app, options);
  app.synth();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
