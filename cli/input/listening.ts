import { InputError } from "../../shared/app/errors.ts";

export interface ListenOptions {
  port: number;
  host?: string | undefined;
}

const LOOPBACK = /^(localhost|::1|127(\.\d+){3})$/i;

export const isExposed = (host: string | undefined): boolean => !!host && !LOOPBACK.test(host);

export function checkHost(host: string | undefined): void {
  // Node takes an empty address to mean every address.
  if (host?.trim() === "") throw new InputError("--host needs an address, such as 0.0.0.0.");
}

/** Undefined if the user leaves it to chance. */
export function givenToken(): string | undefined {
  const token = process.env.WRAPWATCH_TOKEN || undefined;
  if (token && !/^[!-~]{20,500}$/.test(token))
    throw new InputError("WRAPWATCH_TOKEN needs at least 20 ASCII characters and no space. Unset it for a random one.");
  return token;
}
