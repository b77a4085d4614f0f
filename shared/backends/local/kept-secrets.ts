import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { link, mkdir, readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../errors.ts";
import { type SecretKeeper, type Secrets, TYPED } from "../../model/secrets.ts";
import { envSecrets } from "./env-secrets.ts";

const FORMAT = 1;
const CIPHER = "aes-256-gcm";

interface Sealed {
  format: number;
  nonce: string;
  tag: string;
  value: string;
}

/** The environment's variables, and behind them the secrets that are kept in the store at `home`. */
export function localSecrets(environment: Record<string, string | undefined>, home: string): Secrets {
  const [variables, keeper] = [envSecrets(environment), new FileKeeper(home)];
  return {
    keeper,
    async read(source, name) {
      const kept = source === "env" && environment[name] === undefined ? await keeper.read(name) : undefined;
      return kept ?? variables.read(source, name);
    },
  };
}

/** A file for each secret, which only the owner can read. It is encrypted, so that no search or index turns it up. */
class FileKeeper implements SecretKeeper {
  readonly source = "env";
  readonly #folder: string;
  readonly #keyFile: string;

  constructor(home: string) {
    this.#folder = join(home, "secrets");
    this.#keyFile = join(home, "secrets.key");
  }

  async read(name: string): Promise<string | undefined> {
    const file = join(this.#folder, name);
    try {
      return unseal(JSON.parse(await readFile(file, "utf8")), await readFile(this.#keyFile));
    } catch (cause) {
      const { code, path } = cause as NodeJS.ErrnoException;
      if (code === "ENOENT" && path === file) return undefined;
      const problem = code === "EACCES" ? "only its owner may" : "it or its key is damaged, or of a later wrapwatch";
      throw new InputError(`The secret in ${file} cannot be read: ${problem}. Give it again.`, { cause });
    }
  }

  async keep(name: string, value: string): Promise<boolean> {
    const file = join(this.#folder, name);
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await create(this.#keyFile, randomBytes(32));
    if (await create(file, JSON.stringify(seal(value, await readFile(this.#keyFile))))) return true;
    if ((await this.read(name).catch(() => undefined)) !== value) return false;
    await utimes(file, new Date(), new Date());
    return true;
  }

  async prune(used: () => Promise<Set<string>>, ageMs: number): Promise<void> {
    const names = (await readdir(this.#folder).catch(() => [])).filter((name) => name.startsWith(TYPED));
    const needed = names.length ? await used() : new Set();
    for (const name of names) {
      const file = join(this.#folder, name);
      const found = await stat(file).catch(() => undefined);
      if (found && needed.has(name)) await utimes(file, new Date(), new Date());
      else if (found && Date.now() - found.mtimeMs > ageMs) await rm(file, { force: true });
    }
  }
}

/** Makes a file whole or not at all. False if there is one already. */
async function create(file: string, content: string | Buffer): Promise<boolean> {
  const draft = `${file}.${randomBytes(6).toString("hex")}`;
  try {
    await writeFile(draft, content, { mode: 0o600, flush: true });
    await link(draft, file);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  } finally {
    await rm(draft, { force: true });
  }
}

function seal(secret: string, key: Buffer): Sealed {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, nonce);
  const value = Buffer.concat([cipher.update(secret), cipher.final()]).toString("hex");
  return { format: FORMAT, nonce: nonce.toString("hex"), tag: cipher.getAuthTag().toString("hex"), value };
}

function unseal({ format, nonce, tag, value }: Sealed, key: Buffer): string {
  if (format !== FORMAT) throw new Error(`A kept secret has format ${format}.`);
  const decipher = createDecipheriv(CIPHER, key, Buffer.from(nonce, "hex")).setAuthTag(Buffer.from(tag, "hex"));
  return Buffer.concat([decipher.update(value, "hex"), decipher.final()]).toString();
}
