import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile, lacksCompilers } from "../../cores/elf/testing/compile.ts";
import { button, shows, source, textOf } from "../editor/testing/editing.ts";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";
import { clickPixel, enter, goToLastWrite, isAt, region, says } from "./testing/debugging.ts";

const SOURCE = `struct point { int x, y; } corner = {3, -4};
int triple(int n) {
  int sum = n + n;
  sum ^= 85;
  return sum;
}
int main(void) { return triple(corner.x); }
`;

describeInBrowser("a C program in Debug", (open) => {
  test.skipIf(lacksCompilers)("stands beside its instructions, read-only, and steps both ways", async () => {
    const { bytes } = compile("MIPS, GCC", SOURCE, ["-O0"]);
    const page = await open();
    await dropFiles(page.locator(".top"), { "triple.elf": bytes, "main.c": SOURCE });
    await region(page, "triple.elf").getByRole("link", { name: "Debug" }).click();
    await says(page, "At the start");
    await shows(page.locator(".cm-line .code-instruction"), "return");
    await source(page).press("x");
    expect(await textOf(page)).toBe(SOURCE);

    await enter(page, "Add a breakpoint", "4");
    await button(page, "Run").click();
    await isAt(page, "sum ^= 85");
    await shows(page.locator(".dbg-listed.picked"), "xori");
    const hueOf = (selector, hasText) =>
      page.locator(selector, { hasText }).evaluate((each) => getComputedStyle(each).getPropertyValue("--hue"));
    expect(await hueOf(".dbg-listed.picked", "xori")).toBe(await hueOf(".cm-line", "sum ^= 85"));
    expect(await hueOf(".cm-line", "return sum")).not.toBe(await hueOf(".cm-line", "sum ^= 85"));

    const variables = region(page, "Calls and variables");
    await shows(variables, "n int 3sum int 6main");
    await variables.locator("summary", { hasText: "corner struct point" }).click();
    await shows(variables, "y int -4");

    await page.keyboard.press("F7");
    await isAt(page, "return sum");
    await shows(variables.locator(".changed"), String(6 ^ 85));
    await page.keyboard.press("F8");
    await isAt(page, "sum ^= 85");
    await page.locator(".cm-line", { hasText: "n + n" }).click();
    await eventually(() => page.locator(".dbg-listed.picked .dbg-label").first().textContent()).toBe("3");
    expect(await seriousViolations(page)).toEqual([]);
  });

  // The pixel is in the roof of the first house, which is square 0 of the town.
  test.each([
    ["lamplighter", [8, 21, 256], "*pixel++ ="],
    ["lamplighter-z80", [32 + 8, 24 + 21, 320], "ATTRIBUTES[COLUMNS * row + column] = colours"],
  ])("goes from a pixel of %s to the line that drew it", async (entry, pixel, line) => {
    const page = await open(`#/debug?entry=${entry}`);
    await says(page, "At the start");
    await enter(page, "Add a breakpoint", "draw_status");
    await button(page, "Run").click();
    await says(page, "Breakpoint");

    await clickPixel(page, ...pixel);
    await shows(page.locator(".dbg-card"), line);
    await goToLastWrite(page);
    await isAt(page, line);
    const calls = region(page, "Calls and variables").locator("h3 b");
    await eventually(async () => (await calls.allTextContents()).slice(0, 3)).toEqual([
      "draw_cell",
      "draw_square",
      "begin_night",
    ]);
  });

  test("says which source is missing, takes it later, and keeps it through a reload", async () => {
    const read = (path) => readFileSync(new URL(`../../games/c/${path}`, import.meta.url));
    const page = await open();
    await dropFiles(page.locator(".top"), { "life.elf": read("life-riscv-O0.elf") });
    await region(page, "life.elf").getByRole("link", { name: "Debug" }).click();
    await shows(page.locator(".editor-blank"), "drop life.c and mars.h");
    await dropFiles(page.locator(".top"), { "life.c": read("src/life.c"), "mars.h": read("src/mars.h") });
    await region(page, "life.elf").getByRole("link", { name: "Debug" }).click();
    await isAt(page, "int main");
    await page.reload();
    await isAt(page, "int main");
    expect(await page.locator(".editor-tabs button").allTextContents()).toEqual(["life.c", "mars.h"]);
  });
});
