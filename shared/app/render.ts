// The browser, for the function that renders a stack's pages.

export type { Chromium } from "../web/render/browser.ts";
export { findChromium } from "../web/render/find-chromium.ts";
export { answerCall, type RenderAnswer, type RenderCall } from "../web/render/remote.ts";
export { createRenderer } from "../web/render/renderer.ts";
