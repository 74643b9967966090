/** A browser, and a site for it to visit. The viewer's tests use them too. */
import { type Browser, chromium } from "playwright-core";
import { preview } from "vite";
import { findProgram } from "./host.ts";

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/** The headless shell comes first, because it opens a page with far less work than the whole browser. */
export const CHROMIUM =
  process.env.RETROBENCH_BROWSER ??
  findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");

export function launchChromium(moreFlags: string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: CHROMIUM, args: [...FLAGS, ...moreFlags] });
}

/** Serves a folder on this machine, under a sub-path. */
export async function serveFolder(
  outDir: string,
  headers: Record<string, string> = {},
): Promise<{ url: string; close(): Promise<void> }> {
  const server = await preview({
    configFile: false,
    logLevel: "silent",
    base: "/some/course/",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0, headers, cors: false },
  });
  return { url: server.resolvedUrls?.local[0] as string, close: () => server.close() };
}
