import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";

const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, colorScheme: "light" };

async function expectAccessible(page) {
  expect(await seriousViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

/** On each screen, the cells that the snake is in: those with a strong green near their middle. */
function snakeCells(page) {
  return page.locator(".compare-glass canvas").evaluateAll((canvases) =>
    canvases.map((canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const scale = Math.floor(canvas.width / 256);
      const [left, top] = [(canvas.width - 256 * scale) / 2, (canvas.height - 192 * scale) / 2];
      const isSnake = (cell) => {
        const [red, green] = copy.getImageData(
          left + ((cell % 16) * 16 + 6) * scale,
          top + ((cell >> 4) * 16 + 4) * scale,
          1,
          1,
        ).data;
        return green > 150 && green > red;
      };
      return Array.from({ length: 176 }, (_, index) => index + 16).filter(isSnake);
    }),
  );
}

const texts = (page, selector) => eventually(() => page.locator(selector).allTextContents());
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

describeInBrowser("the Compare view", (open) => {
  it("opens on four Snakes that play a recording, and then take the keyboard in step", async () => {
    const page = await open("#/compare", { colorScheme: "dark" });
    await texts(page, ".compare-verdict").toEqual(["All agree through 424 moves"]);
    await eventually(async () => (await snakeCells(page))[3]?.length).toBeGreaterThan(3);
    expect(await page.locator(".compare-routines").textContent()).toContain("drag_tail");

    await page.keyboard.press("ArrowUp");
    await texts(page, ".compare-prompt").toEqual(["Your keys go to every machine."]);
    await click(page, "Pause");
    await click(page, "Play the recording from the start");
    await texts(page, ".compare-moves").toEqual(["Move 0"]);
    for (const key of ["ArrowUp", "a", "ArrowUp"]) await page.keyboard.press(key);
    await texts(page, ".compare-moves").toEqual(["Move 3"]);
    await eventually(() => snakeCells(page)).toEqual(new Array(4).fill([68, 84, 85]));
    // A shorter source is checked below, in a fraction of the time.
    await page.addStyleTag({ content: ".compare-listing pre { display: none }" });
    await expectAccessible(page);
  });

  it("plays the Snakes by touch on a phone", async () => {
    const page = await open("#/compare", PHONE);
    await page.getByRole("button", { name: "Pause" }).tap();
    const down = page.getByRole("button", { name: "down" });
    for (let move = 1; move <= 3; move++) {
      await down.tap();
      await texts(page, ".compare-moves").toEqual([`Move ${move}`]);
    }
    await eventually(() => snakeCells(page)).toEqual(new Array(4).fill([117, 133, 149]));
    await page.getByLabel("Comparison", { exact: true }).selectOption("cpus");
    await page.getByRole("heading", { name: "At a glance" }).waitFor();
    await expectAccessible(page);
  });

  it("charts a job, and steps its sources together", async () => {
    const page = await open("#/compare?name=sum", { colorScheme: "light" });
    await page.getByRole("link", { name: "Multiply" }).click();
    await texts(page, "[data-figure=instructions] .value").toEqual(["5", "9", "134", "9"]);
    const widths = await page
      .locator("[data-figure=codeBytes] rect:not(.track)")
      .evaluateAll((bars) => bars.map((bar) => bar.getAttribute("width")));
    expect(widths).toEqual(["50.00%", "100.00%", "97.22%", "100.00%"]);

    await page.getByRole("link", { name: "GCD" }).click();
    await texts(page, ".compare-task code").toEqual(["first = 59089", "second = 36519", "result = 37"]);
    for (const _ of [1, 2]) await click(page, "Next mark");
    await texts(page, ".compare-place").toEqual(new Array(4).fill("next round ×2"));
    await texts(page, ".compare-listing [aria-current] .code-instruction").toEqual(["IFE", "beqz", "ld", "beqz"]);
    // 59089 mod 36519 is 0x582a.
    await texts(page, ".readout-register:has(.changed)").toEqual(
      expect.arrayContaining(["B 582a", "$t1 0000582a", "DE 582a"]),
    );
    await expectAccessible(page);
    await click(page, "Step back");
    await texts(page, ".compare-place").toEqual(new Array(4).fill("next round"));
    await click(page, "To the end");
    await texts(page, ".compare-place").toEqual(new Array(4).fill("ended"));

    const [saved] = await Promise.all([page.waitForEvent("download"), click(page, "Save as CSV")]);
    expect(readFileSync(await saved.path(), "utf8")).toContain("gcd,Z80,Z80,right");
  });

  it("shows the CPUs, and one operation in the bits of each", async () => {
    const page = await open("#/compare?name=cpus", { colorScheme: "dark" });
    await texts(page, "tr:has(th:text-is('Clock')) td").toEqual(["100 kHz", "2 MHz", "3.5 MHz", "2 MHz"]);
    await texts(page, "tr:has(th:text-is('Add two registers')) td:nth-of-type(3) li code").toEqual([
      "00",
      "01",
      "1001",
    ]);
    await expectAccessible(page);
  });

  it("opens the first divergence in Debug", async () => {
    const page = await open("#/compare?name=two-sieves");
    await texts(page, ".compare-divergence code").toEqual(["addu $t1, $t1, $t0", "mul $t1, $t0, $t0"]);
    await click(page, "Open in Debug: From p × p");
    await texts(page, ".cm-line.code-current").toEqual([expect.stringContaining("# begin at its square")]);
    // The limit of 1000 has come along too.
    await page.getByText("000003e8").first().waitFor();
  });

  it("takes dropped programs, and a comparison whose files come one by one", async () => {
    const page = await open("#/compare?name=sum");
    const view = page.locator(".compare");
    await dropFiles(view, { "a.s": "li $t0, 1 # <b>bold</b>", "b.s": "li $t0, 2" });
    await texts(page, ".compare-divergence code").toEqual(["addiu $t0, $zero, 1", "addiu $t0, $zero, 2"]);
    await texts(page, ".compare-listing .code-comment").toEqual(["# <b>bold</b>"]);

    const yaml = "version: 1\ncontenders: [{ program: src/c.z80 }]\nresult: { registers: { a: 7 } }";
    await dropFiles(view, { "mine.yaml": yaml });
    await texts(page, "[role=alert]").toEqual([expect.stringContaining('cannot find the file "src/c.z80"')]);
    await dropFiles(view, { "c.z80": " ld a,6\n halt" });
    await texts(page, ".compare .problem").toEqual(["c.z80: A is 6, not 7"]);
    await dropFiles(view, { "c.z80": " ld a,7\n halt" });
    await texts(page, ".compare-verdict").toEqual(["Every result is right"]);
  });

  it("takes capitals and Russian letters, and scales each screen by a whole number", async () => {
    const page = await open("#/compare");
    await texts(page, ".compare-verdict").toEqual(["All agree through 424 moves"]);
    await click(page, "Pause");
    await page.keyboard.press("W");
    await texts(page, ".compare-moves").toEqual(["Move 1"]);
    await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { key: "ф", code: "KeyA" })));
    await page.keyboard.press("ArrowUp");
    await eventually(() => snakeCells(page)).toEqual(new Array(4).fill([68, 84, 85]));
    const scales = await page
      .locator(".compare-glass canvas")
      .evaluateAll((canvases) => canvases.map((each) => each.getBoundingClientRect().width / each.width));
    expect(scales).toEqual([1, 1, 1, 1]);
  });

  it("gives programs input, shows what they print, and comes back to its place after a reload", async () => {
    const page = await open("#/compare?name=sum");
    const program = (operand) => `li $v0, 5\nsyscall\nadd $a0, $v0, ${operand}\nli $v0, 1\nsyscall`;
    await dropFiles(page.locator(".compare"), { "a.s": program("$v0"), "b.s": "li $v0," });
    await page.getByText("it joins the others").waitFor();
    await dropFiles(page.locator(".compare"), { "b.s": program("$zero") });
    await page.getByLabel("Console input").fill("21");
    await click(page, "Run with this input");
    await texts(page, ".compare-outcome samp").toEqual(['"42"', '"21"']);
    await click(page, "Next difference");
    for (const _ of [1, 2]) await click(page, "One instruction");
    await page.reload();
    await texts(page, ".compare-divergence code").toEqual(['syscall  →  prints "42"', 'syscall  →  prints "21"']);
    await texts(page, ".compare-counts div:first-child dd").toEqual(["2 +1", "2 +1"]);
    await expectAccessible(page);
  });

  it("stays usable while a program never ends", async () => {
    const page = await open("#/compare?name=sum");
    const yaml = 'version: 1\ncontenders: [{ machine: mips, source: "l: nop\\nj l" }]\nrun: { cycles: 900000000000 }';
    await dropFiles(page.locator(".compare"), { "endless.yaml": yaml });
    await texts(page, ".compare-head h2").toEqual(["endless"]);
    await page.getByRole("link", { name: "Sort" }).click();
    await texts(page, ".compare-verdict").toEqual(["Every result is right"]);
  });

  it("shows a line of C as each build's instructions, and keeps the line through a reload", async () => {
    const page = await open("#/compare?name=c-dot");
    const build = (name) => page.getByRole("region", { name, exact: true });
    await eventually(() => build("RISC-V -O2").textContent()).toContain("mul");
    expect(await build("Z80 -O0").textContent()).toMatch(/call __mulint.*in the library/);
    await page.getByRole("option", { name: "u16 sum = 0;" }).click();
    await page.keyboard.press("ArrowDown");
    await page.reload();
    await texts(page, ".compare-c [aria-selected=true]").toEqual(["  for (u16 i = 0; i < length; i++)"]);
    expect(await build("MIPS -O0").textContent()).toContain("sltu");
    await expectAccessible(page);
  });
});
