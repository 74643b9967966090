import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, onTestFinished } from "vitest";
import { CHROMIUM } from "../../harness/benchmark/chromium.ts";
import { newTab } from "./tabs.ts";

/**
 * A suite whose tests get `open(address, contextOptions)`, where the address is a fragment such as "#/tests" or a whole
 * URL. Each page begins with empty storage of its own. An uncaught error in it fails the test. Without a browser the
 * suite is skipped, but never under CI.
 */
export function describeInBrowser(name, define) {
  describe.skipIf(!CHROMIUM && !process.env.CI)(name, () =>
    define(async (address = "", options = {}) => {
      const { page, url, close } = await newTab(address, options);
      const errors = [];
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => errors.push(error.stack));
      onTestFinished(async () => {
        await close();
        expect(errors).toEqual([]);
      });
      await page.goto(url);
      return page;
    }),
  );
}

/** Retries an assertion on something that the page will come to show. */
export function eventually(read) {
  return expect.poll(read, { timeout: 60_000, interval: 50 });
}

/** Drops files, given as texts or bytes by name, on an element. */
export async function dropFiles(locator, files) {
  const entries = Object.entries(files).map(([name, content]) => [name, new Uint8Array(Buffer.from(content))]);
  await locator.evaluate((element, given) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of given) dataTransfer.items.add(new File([bytes], name));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, entries);
}

/** Drops files and folders from the disk on an element, as a file manager does. */
export async function dropFromDisk(page, locator, paths) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  const at = { x: x + width / 2, y: y + Math.min(height / 2, 100) };
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, ...at, data });
}

/** What axe-core finds serious or critical, as "rule: elements". */
export async function seriousViolations(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}
