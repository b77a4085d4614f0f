#!/usr/bin/env node
import { CommanderError } from "commander";
import { ExpectedError, InputError } from "../shared/app/errors.ts";
import { say } from "./print/terminal.ts";
import { program } from "./program.ts";
import { textOfError } from "./wording/command-line.ts";

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  throw error;
});

const args = process.argv.slice(2);
try {
  await program().parseAsync(args.length ? args : ["--help"], { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    const isExpected = error instanceof ExpectedError;
    const { message, stack } = error as Error;
    say(
      isExpected
        ? textOfError(error)
        : process.env.WRAPWATCH_DEBUG
          ? String(stack)
          : `wrapwatch failed: ${message} (set WRAPWATCH_DEBUG=1 for a trace)`,
    );
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
  // A shell takes typographic quotes for letters, and splits what they enclose.
  if (process.exitCode === 2 && args.some((arg) => /^[‘“„][^‘’“”]+$/.test(arg)))
    say(`The command has curly quotes, which a terminal does not take for quotes. Type straight ones: ' or ".`);
}
