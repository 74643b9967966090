import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, projectFile, retrobench, serve } from "../../harness/testing/command.ts";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";
import { paneOf } from "../testing/panes.ts";

/** The box around the pixels of a pane's canvas that are in an area and pass a test, in the machine's own pixels. */
function boxOf(pane, { width, area, test }) {
  return pane.locator("canvas").evaluate(
    (canvas, given) => {
      const scale = canvas.width / given.width;
      const copy = new OffscreenCanvas(given.width, canvas.height / scale).getContext("2d");
      copy.imageSmoothingEnabled = false;
      copy.drawImage(canvas, 0, 0, given.width, canvas.height / scale);
      const [left, top, columns, rows] = given.area;
      const { data } = copy.getImageData(left, top, columns, rows);
      const [xs, ys] = [[], []];
      for (let at = 0; at < data.length; at += 4) {
        const [red, green, blue] = data.subarray(at, at + 3);
        const passes =
          given.test === "bright" ? Math.max(red, green, blue) > 80 : red > 150 && blue > 150 && green < 50;
        if (!passes) continue;
        xs.push((at / 4) % columns);
        ys.push(Math.floor(at / 4 / columns));
      }
      return xs.length > 0 ? { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys) } : {};
    },
    { width, area, test },
  );
}

const dcpuPiece = (page) =>
  boxOf(paneOf(page, "DCPU-16 Tetris"), { width: 144, area: [52, 8, 80, 96], test: "bright" });
const mipsPiece = (page) => boxOf(paneOf(page, "MIPS Tetris"), { width: 220, area: [10, 5, 100, 218], test: "bright" });
const focus = (page, name) => paneOf(page, name).getByRole("application").click();

describeInBrowser("Play", (open) => {
  it("shows the three games side by side, at whole scales", async () => {
    const page = await open();
    const boxes = [];
    for (const [name, width] of [
      ["DCPU-16 Tetris", 144],
      ["MIPS Tetris", 220],
      ["Snake", 320],
    ]) {
      const canvas = paneOf(page, name).locator("canvas");
      await eventually(async () => (await canvas.boundingBox()).width / width).toBeGreaterThanOrEqual(2);
      expect((await canvas.boundingBox()).width % width).toBe(0);
      boxes.push(await paneOf(page, name).boundingBox());
    }
    expect(new Set(boxes.map(({ y }) => y)).size).toBe(1);
    expect(await seriousViolations(page)).toEqual([]);
  });

  it("loses none of a burst of taps in either Tetris", async () => {
    const page = await open();
    await focus(page, "DCPU-16 Tetris");
    await page.keyboard.press("Enter");
    await eventually(() =>
      boxOf(paneOf(page, "DCPU-16 Tetris"), { width: 144, area: [8, 90, 40, 8], test: "bright" }),
    ).toHaveProperty("left");
    for (const [name, piece, block] of [
      ["DCPU-16 Tetris", dcpuPiece, 8],
      ["MIPS Tetris", mipsPiece, 10],
    ]) {
      await focus(page, name);
      await eventually(() => piece(page)).toHaveProperty("left");
      const { left } = await piece(page);
      for (const key of ["ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
      await eventually(async () => (await piece(page)).left).toBe(left - 2 * block);
    }
  });

  it("turns the snake, by key and by touch", async () => {
    const page = await open("", { viewport: { width: 390, height: 844 }, hasTouch: true });
    const pane = paneOf(page, "Snake");
    await pane.getByLabel("Speed").selectOption("0.25");
    await pane.getByRole("button", { name: "Reset" }).tap();
    await pane.getByRole("button", { name: "up" }).tap();
    const column = () => pane.locator("canvas").evaluate(tallestColumn);
    await eventually(column).toBeGreaterThanOrEqual(4);
    await pane.getByRole("button", { name: "Reset" }).tap();
    await eventually(column).toBeLessThan(4);
    await page.keyboard.press("8");
    await eventually(column).toBeGreaterThanOrEqual(4);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  it("fetches the MicroPython board only when it is switched on, and then plays it", async () => {
    const page = await open();
    await eventually(() => mipsPiece(page)).toHaveProperty("left");
    const fetched = () =>
      page.evaluate(() =>
        performance.getEntriesByType("resource").reduce((total, each) => total + each.decodedBodySize, 0),
      );
    const before = await fetched();
    const pane = paneOf(page, "ESP32 Tetris");
    await pane.getByRole("button", { name: "Switch on" }).click();
    const walls = () => boxOf(pane, { width: 160, area: [0, 0, 8, 128], test: "bright" });
    await eventually(() => boxOf(pane, { width: 160, area: [16, 112, 64, 16], test: "bright" })).toHaveProperty("left");
    expect(await walls()).toEqual({});
    await page.keyboard.down("ArrowLeft");
    await eventually(walls).toHaveProperty("left");
    // Even packed, the interpreter is larger than this.
    expect((await fetched()) - before).toBeGreaterThan(200_000);
  });

  it("sends a control to all with the switch on", async () => {
    const page = await open();
    await eventually(() => mipsPiece(page)).toHaveProperty("left");
    const { left } = await mipsPiece(page);
    await page.getByLabel("Send controls to all").check();
    await page.keyboard.press("ArrowRight");
    await eventually(async () => (await mipsPiece(page)).left).toBe(left + 10);
  });

  it("plays sound once a game has been clicked", async () => {
    const page = await open();
    await page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0).subarray(0, 2000));
        start.call(this, when);
      };
    });
    await focus(page, "MIPS Tetris");
    await eventually(() => page.evaluate(() => window.loudest ?? 0)).toBeGreaterThan(0.02);
  });

  it("runs a dropped program in its pane, and shows its errors there as text", async () => {
    const page = await open();
    await dropFiles(paneOf(page, "Snake"), { "mine.asm": " ld hl,5800h\n ld (hl),<b>x</b>" });
    await eventually(() => paneOf(page, "mine.asm").getByRole("alert").textContent()).toMatch(
      /mine.asm:2:\d+: .*<b>x<\/b>/s,
    );
    await dropFiles(paneOf(page, "mine.asm"), { "mine.asm": " ld hl,5821h\n ld (hl),24\n halt" });
    const painted = () => boxOf(paneOf(page, "mine.asm"), { width: 320, area: [32, 24, 256, 192], test: "magenta" });
    await eventually(painted).toEqual({ left: 8, right: 15, top: 8 });
    await page.getByRole("button", { name: "Back to Snake" }).click();
    await paneOf(page, "Snake").locator("canvas").waitFor();
  });

  it("asks which machine a file is for, and gives a console program its console", async () => {
    const page = await open();
    await dropFiles(page.getByRole("banner"), { "what.txt": "nop" });
    await paneOf(page, "what.txt")
      .getByRole("button", { name: /Spectrum/ })
      .click();
    await paneOf(page, "what.txt").locator("canvas").waitFor();
    await dropFiles(page.getByRole("banner"), {
      "double.s": "li $v0, 5\nsyscall\nadd $a0, $v0, $v0\nli $v0, 1\nsyscall\nlw $t0, 0",
    });
    await page.getByLabel("Console input").fill("21");
    await page.keyboard.press("Enter");
    await eventually(() => page.getByRole("log").textContent()).toBe("21\n42");
    await eventually(() => paneOf(page, "double.s").getByRole("alert").textContent()).toContain("double.s:6:");
  });

  it("gives the keyboard back to the game after a click on one of its buttons", async () => {
    const page = await open();
    const pane = paneOf(page, "DCPU-16 Tetris");
    await pane.getByRole("button", { name: "Reset" }).click();
    await eventually(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe("Screen of DCPU-16 Tetris");
  });

  it("records a play-through that passes as it stands", async () => {
    const page = await open();
    const pane = paneOf(page, "MIPS Tetris");
    await pane.getByRole("button", { name: "Record a test" }).click();
    await pane.getByRole("button", { name: "Stop recording" }).waitFor();
    for (let tap = 0; tap < 7; tap++) await page.keyboard.press("ArrowLeft");
    await eventually(async () => (await mipsPiece(page)).left).toBe(0);
    await pane.getByRole("button", { name: "Stop recording" }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Save" }).click(),
    ]);
    const yaml = readFileSync(await download.path(), "utf8");
    expect(yaml).toContain("- press: left");
    const cwd = folderWith({
      "r.yaml": yaml,
      "still.s": projectFile("games/mips-tetris/tetris.s").replace("'a'", "'q'"),
    });
    expect((await retrobench(["test", "r.yaml"], { cwd })).stdout).toContain("1 passed, 0 failed");
    expect((await retrobench(["test", "r.yaml", "--program", "still.s"], { cwd })).stdout).toContain(
      "0 passed, 1 failed",
    );
  });

  it("reloads a served file when it is saved", async () => {
    const say = (character) => `li $a0, '${character}'\nli $v0, 11\nsyscall`;
    const cwd = folderWith({ "say.s": say("a") });
    const page = await open(await serve(["say.s"], { cwd }));
    await eventually(() => page.getByRole("log").textContent()).toBe("a");
    writeFileSync(join(cwd, "say.s"), say("b"));
    await eventually(() => page.getByRole("log").textContent()).toBe("b");
  });
});

/** The most cells of the snake's colours in any one column of the Spectrum's canvas. */
function tallestColumn(canvas) {
  const copy = new OffscreenCanvas(40, 30).getContext("2d");
  copy.imageSmoothingEnabled = false;
  copy.drawImage(canvas, 0, 0, 40, 30);
  const isSnake = ([red, green, blue]) => green === 0 && red + blue > 0;
  const heights = Array.from(
    { length: 40 },
    (_, x) => Array.from({ length: 30 }, (_, y) => copy.getImageData(x, y, 1, 1).data).filter(isSnake).length,
  );
  return Math.max(...heights);
}
