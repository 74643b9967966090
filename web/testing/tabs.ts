// Most of what a browser test costs is starting a process and compiling the viewer in it. So the tests that one worker
// runs share a browser, and where they can, a process that has the viewer compiled already.
import { join } from "node:path";
import { launchChromium, serveFolder } from "../../harness/benchmark/chromium.ts";
import { DIST } from "../../harness/testing/command.ts";

/** A page lives for a second or two, which is too short for WebGL in software or most of V8's optimising to pay. */
const FLAGS = [
  "--process-per-site",
  "--disable-gpu",
  "--disable-software-rasterizer",
  "--v8-cache-options=none",
  "--js-flags=--no-script-streaming --invocation-count-for-maglev=5000 --invocation-count-for-turbofan=60000 --no-flush-bytecode --min-semi-space-size=32",
];
const SCREEN = { width: 1440, height: 900 };

/** The built viewer as a static site. */
export const startSite = (headers = {}) => serveFolder(join(DIST, "web"), headers);

let shared;

async function start() {
  const [browser, site] = await Promise.all([launchChromium(FLAGS), startSite({ "Cache-Control": "max-age=3600" })]);
  const context = await browser.newContext({ viewport: SCREEN });
  // This tab shows nothing, and keeps the site's process alive.
  const keeper = await context.newPage();
  await keeper.route(site.url, (route) => route.fulfill({ contentType: "text/html" }), { times: 1 });
  await keeper.goto(site.url);
  return { browser, site, context, keeper, devtools: await context.newCDPSession(keeper) };
}

/** An empty tab with empty storage, and the URL that the address stands for. `plain` asks for a browser as users have it. */
export async function newTab(address, { plain = false, ...options }) {
  shared ??= start();
  const { browser, site, context, keeper, devtools } = await shared;
  const { href: url, origin } = new URL(address, site.url);
  if (plain) {
    const own = await launchChromium();
    return { url, page: await own.newPage({ viewport: SCREEN, ...options }), close: () => own.close() };
  }
  const { viewport, colorScheme, ...others } = options;
  const isTaken = context.pages().length > 1;
  if (isTaken || !url.startsWith(site.url) || Object.keys(others).length > 0) {
    const own = await browser.newContext({ viewport: SCREEN, ...options });
    return { url, page: await own.newPage(), close: () => own.close() };
  }
  await devtools.send("Storage.clearDataForOrigin", { origin, storageTypes: "local_storage,indexeddb" });
  const page = await context.newPage();
  if (viewport) await page.setViewportSize(viewport);
  if (colorScheme) await page.emulateMedia({ colorScheme });
  return { url, page, close: () => Promise.all(context.pages().map((each) => each !== keeper && each.close())) };
}
