import { open } from "node:fs/promises";
import { InputError } from "../../errors.ts";
import type { SecretKeeper } from "../../model/secrets.ts";

/** Quoted only where it must be, since `docker run --env-file` takes quotation marks for a part of the value. */
function spelled(value: string): string {
  if (/^[\w@%+=:,./-]+$/.test(value)) return value;
  return value.includes("'") ? `"${value.replace(/["$\\`]/g, "\\$&")}"` : `'${value}'`;
}

/** Adds `NAME=value` lines to a file that only its owner can read, and never changes a line that is there. */
export function envFileKeeper(path: string): SecretKeeper {
  return {
    source: "env",
    async keep(name, value) {
      const file = await open(path, "a+", 0o600);
      try {
        const found = await file.stat();
        if (!found.isFile() || (found.mode & 0o077 && process.platform !== "win32"))
          throw new InputError(`Others can read ${path}. Name a new file for the secrets, or run chmod 600 on it.`);
        const text = await file.readFile("utf8");
        const known = [...text.matchAll(new RegExp(`^\\s*(?:export +)?${name} *=(.*)$`, "gm"))].at(-1);
        if (known) return known[1] === spelled(value);
        await file.appendFile(`${/[^\n]$/.test(text) ? "\n" : ""}${name}=${spelled(value)}\n`);
        return true;
      } finally {
        await file.close();
      }
    },
  };
}
