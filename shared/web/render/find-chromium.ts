import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { printable } from "../fetch/fetch-error.ts";
import { renderError } from "./render-error.ts";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome-stable", "google-chrome", "chrome", "microsoft-edge"];
const MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"];
const WINDOWS_PROGRAMS = [
  "Chromium/Application/chrome.exe",
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

/** The program that WRAPWATCH_CHROMIUM names, or else the first browser on PATH or in the system's usual places. */
export function findChromium(env: NodeJS.ProcessEnv, platform: NodeJS.Platform = process.platform): string {
  const given = env.WRAPWATCH_CHROMIUM;
  const found = (given ? [given] : [...onPath(env, platform), ...usualPlaces(env, platform)]).find(isProgram);
  if (found) return found;
  throw renderError(
    given
      ? `WRAPWATCH_CHROMIUM is "${printable(given)}", which is not a program; give the full path of Chromium or Chrome.`
      : "Rendering needs a browser, and none was found: install Chromium or Chrome (on Debian, apt install chromium), " +
          "or set WRAPWATCH_CHROMIUM to its path.",
  );
}

function onPath(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  const ending = platform === "win32" ? ".exe" : "";
  return COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command + ending)));
}

function usualPlaces(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  const below = (roots: (string | undefined)[], paths: string[]): string[] =>
    paths.flatMap((path) => roots.flatMap((root) => (root ? join(root, path) : [])));
  if (platform === "win32")
    return below([env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]], WINDOWS_PROGRAMS);
  const apps = MAC_APPS.map((app) => `Applications/${app}.app/Contents/MacOS/${app}`);
  return platform === "darwin" ? below([env.HOME, "/"], apps) : [];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
