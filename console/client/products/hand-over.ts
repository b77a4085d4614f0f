import { navigate } from "../services/router.ts";

export const IMPORT_PATH = "/products/import";

let handed: File | undefined;

/** Opens a spreadsheet of the owner's products on the screen that imports it. */
export function importSheet(file: File): void {
  handed = file;
  navigate(IMPORT_PATH, { isSaved: true });
}

/** The file that another screen has handed over, once. */
export function takeHandedSheet(): File | undefined {
  const file = handed;
  handed = undefined;
  return file;
}
