import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { build } from "vite";
import { CHROMIUM, launchChromium, serveFolder } from "./chromium.ts";
import { DIST, inTemporaryFolder } from "./host.ts";
import type { FramesPage } from "./page/frames.ts";
import { figure, type Row, skipped, under } from "./row.ts";
import { shippedGames } from "./shipped-games.ts";
import { mean, percentile } from "./timing.ts";

const WARM_UP_FRAMES = 120;
const TIMED_FRAMES = 1200;

export async function browser(): Promise<Row[]> {
  if (!CHROMIUM) return [skipped("The viewer", "Chromium is not installed")];
  const frames = await inTemporaryFolder(async (outDir) => {
    await build({ configFile: "vite.config.ts", root: "harness/benchmark/page", logLevel: "error", build: { outDir } });
    return visit(outDir, frameTimes);
  });
  return [frames, await visit(join(DIST, "web"), firstLoad), ...boardLoad()];
}

/** Opens a folder in a browser with nothing cached. */
async function visit(folder: string, use: (page: Page, url: string) => Promise<Row>): Promise<Row> {
  const [instance, site] = await Promise.all([launchChromium(), serveFolder(folder)]);
  try {
    return await use(await instance.newPage({ viewport: { width: 1440, height: 900 } }), site.url);
  } finally {
    await Promise.all([instance.close(), site.close()]);
  }
}

async function frameTimes(page: Page, url: string): Promise<Row> {
  const games = shippedGames();
  await page.goto(url);
  await page.waitForFunction(() => "timeFrames" in globalThis);
  const all = await page.evaluate(
    (given) => (globalThis as unknown as FramesPage).timeFrames(given.games, given.rounds),
    { games, rounds: WARM_UP_FRAMES + TIMED_FRAMES },
  );
  const times = all.slice(WARM_UP_FRAMES);
  const detail = `95 in 100 within ${figure(percentile(times, 95))} ms`;
  return under(`One frame of ${games.length} games in Chromium`, mean(times), 8, "ms", detail);
}

function kilobytesGzipped(content: Buffer): number {
  return gzipSync(content).length / 1000;
}

/** Everything that the Play view fetches until its games are on the screen and the network is quiet. */
async function firstLoad(page: Page, url: string): Promise<Row> {
  const fetched: Promise<number>[] = [];
  page.on("response", (response) => fetched.push(response.body().then(kilobytesGzipped)));
  await page.goto(url);
  await page.waitForSelector("canvas");
  await page.waitForLoadState("networkidle");
  const total = (await Promise.all(fetched)).reduce((sum, size) => sum + size);
  return under("First page load, gzipped", total, 400, "KB", `${fetched.length} files`);
}

/** The board's interpreter is a script of its own, with the WebAssembly packed inside. The grading worker has a copy. */
function boardLoad(): Row[] {
  const folder = join(DIST, "web/assets");
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name)))
    .filter((content) => content.includes("__wasm_call_ctors"))
    .slice(0, 1)
    .map((content) => ({ name: "MicroPython, on demand, gzipped", result: `${figure(kilobytesGzipped(content))} KB` }));
}
