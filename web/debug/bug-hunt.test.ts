import { test } from "vitest";
import { button, goTo, shows } from "../editor/testing/editing.ts";
import { describeInBrowser } from "../testing/browser.ts";
import { clickPixel, enter, goToLastWrite, isAt, region, retype, says } from "./testing/debugging.ts";

const HUNTS = [
  {
    entry: "dcpu-tetris",
    scenario: "clearing one row scores 2",
    right: "ADD [score], A",
    wrong: "SUB [score], A",
    async findTheLine(page) {
      await enter(page, "Go to address", "score");
      await page.locator(".dbg-cell.selected").click();
      await shows(page.locator(".dbg-card"), "-2");
      await goToLastWrite(page);
    },
  },
  {
    entry: "mips-tetris",
    scenario: "moves left, right and down, with a sound",
    right: "addi    $a0, $a0, -1",
    wrong: "addi    $a0, $a0, -2",
    async findTheLine(page) {
      await enter(page, "Add a breakpoint", "write block_x_loc");
      await page.keyboard.press("Shift+F5");
      await isAt(page, "sw      $a0, 0($s1)");
      await page.getByRole("button", { name: /^\$a0/ }).click();
      await goToLastWrite(page);
    },
  },
  {
    entry: "snake",
    scenario: "heads left, and each piece holds one less than the piece before",
    right: "ld (hl),STAMP",
    wrong: "ld (hl),STAMP-1",
    async findTheLine(page) {
      // A rule of the spec fails on the first move. The head is still at (15,12), which changes colour as the rabbits are counted.
      await clickPixel(page, 32 + 15 * 8, 24 + 12 * 8, 320);
      await shows(page.locator(".dbg-card"), "0x598f");
      await goToLastWrite(page);
      await isAt(page, "dec (hl)");
      await enter(page, "Add a breakpoint", "write 0x598f if hl == 0x598f && byte[hl] == STAMP - 1");
      await page.keyboard.press("Shift+F5");
      await says(page, "Breakpoint");
    },
  },
];

describeInBrowser("a bug in a game", (open) => {
  test.each(HUNTS)("is found by going backwards in $entry", async ({ entry, scenario, right, wrong, findTheLine }) => {
    const page = await open(`#/debug?entry=${entry}`);
    const outcome = page.getByRole("region", { name: "The chosen scenario" });
    const pickInTests = async () => {
      await goTo(page, "Tests");
      await page.getByRole("button", { name: scenario }).click();
      await shows(outcome.getByRole("heading"), scenario);
    };
    await says(page, "At the start");
    await retype(page, right, wrong);
    await button(page, "Build").click();

    await pickInTests();
    await outcome.getByRole("link", { name: "Debug this failure" }).click();
    await shows(region(page, "Scenario"), `${scenario} fails`);
    await says(page, "Paused");
    await page.locator(".dbg-glass canvas").waitFor();
    await findTheLine(page);
    await isAt(page, wrong);

    await retype(page, wrong, right);
    await page.keyboard.press("F3");
    await shows(region(page, "Scenario"), `${scenario} passes`);
    await pickInTests();
    await outcome.getByRole("link", { name: "Open in Debug" }).waitFor();
  });
});
