// `npm run pictures` remakes docs/pictures from the built viewer, by doing what the guides say. Look at the results.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { GifRecorder } from "../../harness/output/gif.ts";
import { decodePng, encodeSmallPng } from "../../harness/output/picture.ts";
import { ROOT, serve, spawnRetrobench } from "../../harness/testing/command.ts";
import { blocksOf, changeFile, exampleFolder } from "../../harness/testing/guides.ts";
import { clickPixel, enter, goToLastWrite, isAt, says } from "../debug/testing/debugging.ts";
import { button, goTo } from "../editor/testing/editing.ts";
import { describeInBrowser, dropFromDisk } from "./browser.ts";
import { expectPictures } from "./panes.ts";

const LOOK = { viewport: { width: 1200, height: 760 }, colorScheme: "dark" };
const KEYS = { s: "Enter", l: "ArrowLeft", r: "ArrowRight", u: "ArrowUp", d: "ArrowDown" };
/** A key for every 150 ms, or a dot for none. */
const FIRST_BLOCKS = ["lll", "rrrr", "", "llll", "rr"].map((moves) => moves + "d".repeat(18)).join("");
const FILMED = "lll.d.rrrr.u.r.d.l.u.ll.d.rr.u.rrd.ll.u.";

const save = (name, bytes) => writeFileSync(join(ROOT, "docs/pictures", name), bytes);

/** Replaces each colour by the nearest of 256 common ones, which makes a file a third of the size. */
function withPalette(frame) {
  const pixels = new Uint32Array(frame.pixels.buffer);
  const counts = new Map();
  for (const colour of pixels) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  const distance = (a, b) => Math.hypot(...[0, 8, 16].map((shift) => ((a >> shift) & 255) - ((b >> shift) & 255)));
  const palette = [];
  const replacements = new Map();
  for (const [colour, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    const [nearest] = palette.toSorted((a, b) => distance(a, colour) - distance(b, colour));
    const isKept = palette.length < 256 && (count > 200 || distance(nearest, colour) > 12);
    if (isKept) palette.push(colour);
    replacements.set(colour, isKept ? colour : nearest);
  }
  pixels.set(pixels.map((colour) => replacements.get(colour)));
  return frame;
}

/** An element, or the page from one height to another. */
async function shoot(name, target, top?, bottom?) {
  const clip = bottom && { x: 0, y: top, width: target.viewportSize().width, height: bottom - top };
  save(`${name}.png`, encodeSmallPng(withPalette(decodePng(await target.screenshot({ clip })))));
}

/** The guide's example after its first few changes. */
function exampleAfter(guide, changes) {
  const folder = exampleFolder(guide);
  for (const block of blocksOf(guide)
    .filter(({ file }) => file)
    .slice(0, changes))
    changeFile(folder, block);
  return folder;
}

const drop = (page, view, folder, names) =>
  dropFromDisk(
    page,
    page.locator(view),
    names.map((name) => join(folder, name)),
  );

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.waitForTimeout(300);
  }
}

describeInBrowser("pictures", (open) => {
  test("play", async () => {
    // The stopped clock would stay in a browser that is shared.
    const page = await open("#/play", { ...LOOK, plain: true, viewport: { width: 1440, height: 900 } });
    await page.clock.install();
    await page.reload();
    await expectPictures(page, 3);
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
    const play = async (moves) => {
      for (const move of moves) {
        if (KEYS[move]) await page.keyboard.press(KEYS[move]);
        await page.clock.runFor(150);
      }
    };
    await page.locator(".screen").nth(1).click();
    await play(FIRST_BLOCKS);
    await page.getByLabel("Send controls to all").check();
    await play("s..");
    const gif = new GifRecorder();
    for (const [index, move] of [...FILMED].entries()) {
      await play(move);
      const frame = decodePng(await page.screenshot({ clip: { x: 0, y: 92, width: 1440, height: 552 } }));
      gif.capture({ ...withPalette(frame), update: () => index }, index * 150);
    }
    save("play.gif", gif.finish());
    await shoot("play", page, 0, 772);
  });

  test("debug", async () => {
    const page = await open(await serve(["coins.dasm16"], { cwd: exampleFolder("play-and-debug.md") }), LOOK);
    await expectPictures(page, 1);
    await button(page, "Record a test").click();
    await page.locator(".screen").click();
    await press(page, "ArrowDown", "ArrowRight");
    await button(page, "Stop recording").click();
    await shoot("recording", page.getByRole("dialog"));
    await press(page, "Escape");
    await goTo(page, "Debug");
    await says(page, "At the start");
    await press(page, "F5");
    await page.locator(".dbg-glass").click();
    await press(page, "ArrowRight", "ArrowRight", "F5");
    await says(page, "Paused");
    await clickPixel(page, 8 + 8 * 4, 8 + 5, 144);
    await button(page, "Go to that moment").waitFor();
    await shoot("who-drew-this", page, 52, 540);
    await goToLastWrite(page);
    await press(page, "F8", "F8");
    await isAt(page, "ADD A, 'O'");
    await shoot("step-back", page, 52, 540);
  });

  test("explore", async () => {
    const page = await open("#/explore", LOOK);
    await drop(page, ".explore", exampleAfter("test-your-game.md", 3), ["coins.yaml", "coins.dasm16"]);
    await page.getByText("Exploring coins").waitFor();
    await button(page, "Start").click();
    await page.getByText("It found 1 failure.").waitFor();
    await shoot("explore", page, 52, 586);
  });

  test("coursework", async () => {
    const page = await open("#/tests", LOOK);
    await drop(page, ".tests", exampleAfter("coursework.md", 2), ["lab1.yaml", "largest.s"]);
    await page.getByText("4 of 6 points").waitFor();
    await shoot("tests", page, 0, 352);
    await page.getByRole("link", { name: "Debug this failure" }).click();
    await isAt(page, "li    $t1, 0");
    await press(page, "F7", "F7");
    await isAt(page, "ble");
    await page.getByLabel("Format of registers").selectOption("signed");
    await shoot("debug-failure", page, 52, 540);
  });

  test("C", async () => {
    const cwd = exampleFolder("coursework.md");
    execFileSync("mipsel-linux-gnu-gcc", ["-static", "-g", "square.c", "-o", "square"], { cwd });
    const page = await open(await serve(["square"], { cwd }), LOOK);
    await goTo(page, "Debug");
    await enter(page, "Add a breakpoint", "4");
    await button(page, "Run").click();
    await says(page, "Breakpoint");
    await shoot("debug-c", page, 52, 620);
  });

  test("course", async () => {
    const cwd = exampleAfter("run-a-course.md", 1);
    const page = await open("#/grade", LOOK);
    await drop(page, ".grade", cwd, ["largest.yaml", "answer.s"]);
    await drop(page, ".grade", cwd, ["download"]);
    await page.getByText("3 graded").waitFor();
    await shoot("grade", page, 52, 384);
    spawnRetrobench(["grade", "largest.yaml", "download", "--feedback", "feedback"], { cwd });
    await page.goto(pathToFileURL(join(cwd, "grades.html")).href);
    await shoot("report", page, 20, 664);
    await page.goto(pathToFileURL(join(cwd, "feedback/bo.html")).href);
    await shoot("feedback", page, 20, 522);
  });
});
