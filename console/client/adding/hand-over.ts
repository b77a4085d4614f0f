import { navigate } from "../services/router.ts";

let handed: string | undefined;

/** Opens an address that was typed on another screen. It is not put in the console's own, where a link could put one. */
export function openInPicker(address: string): void {
  handed = address;
  navigate("/add");
}

/** The address that another screen has handed over, once. */
export function takeHandedAddress(): string | undefined {
  const address = handed;
  handed = undefined;
  return address;
}
