import { expect, test } from "vitest";
import { button, command, downloaded, goTo, notice, replaceText, shows } from "../editor/testing/editing.ts";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";
import { cycleOf, debugFile, enter, isAt, region, register, says } from "./testing/debugging.ts";

const DOUBLER = `.data
n:      .word 0
.text
main:   li $v0, 5
        syscall
        sw $v0, n
        jal double
        li $v0, 1
        syscall
        jal crash
double: add $a0, $v0, $v0
        jr $ra
crash:  lw $t0, n+1
`;

describeInBrowser("the Debug view", (open) => {
  test("steps, reads input, edits, faults, and goes back to another future", async () => {
    const page = await debugFile(open, "doubler.s", DOUBLER);
    const [output, instruction] = [page.getByLabel("Console output"), region(page, "Next instruction")];
    await enter(page, "Add a watch", "[n] * 10");
    await enter(page, "Add a breakpoint", "nowhere");
    await shows(notice(page), "no label or register `nowhere`");
    await enter(page, "Add a breakpoint", "6");
    await button(page, "Run").click();
    await says(page, "Waiting for input");
    await enter(page, "Console input", "21");
    await says(page, "Breakpoint: line 6");
    await shows(instruction, "lui $at, 0x1001");

    await page.keyboard.press("F7");
    await shows(region(page, "Watches").locator(".changed"), "210");
    await shows(page.locator(".dbg-cell.changed"), "00000015");
    await page.keyboard.press("F7");
    await shows(instruction, "$a0 = 21 + 21 = 42");
    await shows(region(page, "Calls"), "doubleline 11(top level)line 7");
    await register(page, "$v0").click();
    await shows(page.locator(".dbg-answer"), "line 5");
    await enter(page, "New value", "'2'");
    await shows(instruction, "$a0 = 50 + 50 = 100");

    await page.keyboard.press("F5");
    await shows(page.getByRole("alert"), "doubler.s:13 cannot load a word");
    await shows(page.getByRole("alert"), "crashline 13(top level)line 10");
    expect(await output.textContent()).toBe("21\n100");
    expect(await seriousViolations(page)).toEqual([]);

    await goTo(page, "Tests");
    await goTo(page, "Debug");
    await says(page, "Stopped by a fault");
    await page.keyboard.press("Shift+F5");
    await isAt(page, "sw $v0, n");
    await page.keyboard.press("F8");
    await enter(page, "Console input", "4");
    await button(page, "Remove breakpoint: line 6").click();
    await page.keyboard.press("F5");
    await eventually(() => output.textContent()).toBe("4\n8");

    await button(page, "Profile").click();
    await shows(region(page, "Profile").getByRole("row", { name: /^double/ }), "double12");
  });

  test("runs again after a fault, saves from the console, renames with its breakpoints, and takes a double", async () => {
    const page = await debugFile(open, "doubler.s", DOUBLER, { viewport: { width: 1280, height: 800 } });
    await page.keyboard.press("F5");
    await enter(page, "Console input", "1");
    await says(page, "Stopped by a fault");
    expect((await region(page, "Console").boundingBox()).height).toBeGreaterThan(350);
    await button(page, "Run").click();
    await says(page, "Waiting for input");
    const saved = await downloaded(page, () => page.getByLabel("Console input").press("Control+s"));
    expect(String(saved.bytes)).toBe(DOUBLER);

    await enter(page, "Add a breakpoint", "5");
    await command(page, "Rename file");
    await enter(page, "File name", "twice.s");
    await shows(page.locator(".editor-tabs"), "twice.s");
    await page.keyboard.press("F3");
    await says(page, "At the start");
    await page.keyboard.press("F5");
    await says(page, "Breakpoint: line 5");

    await region(page, "Registers").getByText("FPU").click();
    await register(page, "$f2").click();
    await enter(page, "New double", "1.5");
    // As a double, 1.5 is 0x3ff80000_00000000, and that high word is 1.9375 as a float.
    await shows(register(page, "$f3"), "1.9375");
  });

  test("gives a game the room at 1280 by 800, and explains a screen that stays blank", async () => {
    const page = await open("#/debug?entry=mips-tetris&cycle=100000", { viewport: { width: 1280, height: 800 } });
    const heightOf = async (selector) => (await page.locator(selector).boundingBox()).height;
    await eventually(() => heightOf(".dbg-glass canvas")).toBeGreaterThan(380);
    for (const row of [".dbg-toolbar", ".dbg-screen > footer"]) expect(await heightOf(row)).toBeLessThan(40);
    expect(await region(page, "Console").count()).toBe(0);

    await dropFiles(page.locator(".top"), { "dark.dasm16": "SET A, 3\nHWI 9\nBRK" });
    await region(page, "dark.dasm16").getByRole("link", { name: "Debug" }).click();
    await says(page, "At the start");
    await page.keyboard.press("F5");
    await shows(region(page, "Blank screen"), "This may be why");
  });

  test("keeps breakpoints and watches through a reload, and opens the program on the workbench", async () => {
    const page = await open("#/debug?entry=mips-tetris");
    await says(page, "At the start");
    await enter(page, "Add a watch", "$v0 + 1");
    await enter(page, "Add a breakpoint", "init_game");
    await enter(page, "Add a breakpoint", "have_a_nap if $sp != 0");
    await page.getByRole("checkbox", { name: /init_game/ }).uncheck();
    await page.reload();
    await says(page, "At the start");
    await shows(region(page, "Watches"), "$v0 + 11 (0x1)");
    await page.keyboard.press("F5");
    await says(page, "have_a_nap");
    await button(page, "Show in the pipeline or a cache").click();
    await page.getByRole("link", { name: "Open on the workbench" }).click();
    await shows(page.locator(".workbench option:checked").first(), "on the MIPS32");
    expect(page.url()).toContain("entry=mips-tetris");
  });

  test("shows the pipeline and the cache when asked, and keeps them right going back", async () => {
    const page = await open();
    await dropFiles(page.getByRole("banner"), { "loads.s": "lw $t0, 0($gp)\nadd $t1, $t0, $t0\nlw $t0, 4($gp)\nnop" });
    await region(page, "loads.s").getByRole("link", { name: "Debug" }).click();
    await says(page, "At the start");
    const inside = region(page, "Inside the processor");
    expect(await inside.count()).toBe(0);
    await page.keyboard.press("F5");
    await says(page, "has ended");
    await button(page, "Show in the pipeline or a cache").click();
    await shows(inside, "Cycles9Finished4");
    expect(await seriousViolations(page)).toEqual([]);
    await button(page, "Cache").click();
    await shows(inside, "Hit rate50.0%Accesses2");
    for (const line of [4, 3]) {
      await page.keyboard.press("F8");
      await shows(region(page, "Registers"), `0040000${(4 * line - 4).toString(16)}`);
    }
    await shows(inside, "Hit rate0.0%Accesses1");
  });

  test("shows the pictures of a scenario that fails on one", async () => {
    const page = await open();
    const steps = "[remember: blank, run: { ms: 1 }, expect: { picture: { like: blank } }]";
    const source = "SET [0x8000], 0xf041\\nSUB PC, 1";
    const spec = `{ version: 1, machine: dcpu16, source: "${source}", scenarios: [{ name: dark, steps: ${steps} }] }`;
    await dropFiles(page.locator(".top"), { "dark.yaml": spec });
    await page.locator(".pane", { hasText: "dark" }).waitFor();
    await goTo(page, "Tests");
    await page.getByRole("link", { name: "Debug this failure" }).click();
    await eventually(() => region(page, "Scenario").locator(".still").allTextContents()).toEqual([
      "Expected",
      "Actual",
      "Difference",
    ]);
  });

  test("shows the hints of a failure", async () => {
    const page = await open();
    const source = 'la $a0, n\\nli $v0, 13\\nsyscall\\n.data\\nn: .asciiz \\"no.txt\\"';
    const steps = "[run: { ms: 1 }, expect: { registers: { v0: 3 } }]";
    const spec = `{ version: 1, machine: mips, source: "${source}", scenarios: [{ name: opens, steps: ${steps} }] }`;
    await dropFiles(page.locator(".top"), { "opens.yaml": spec });
    await page.locator(".pane", { hasText: "opens" }).waitFor();
    await goTo(page, "Tests");
    await page.getByRole("link", { name: "Debug this failure" }).click();
    await eventually(() => region(page, "Scenario").textContent()).toMatch(/Hint: .*syscall 13 could not/);
  });

  test("marks keys on the timeline, which can be dragged, and replaces them with new ones", async () => {
    const page = await open("#/debug?entry=mips-tetris&cycle=1000000");
    const marks = async () => (await page.locator(".dbg-track path").first().getAttribute("d")).split("M").length - 1;
    const column = region(page, "Watches").locator(".dbg-value");
    await eventually(() => cycleOf(page)).toBe(1_000_000);
    await enter(page, "Add a watch", "[block_x_loc]");
    const start = Number.parseInt(await column.textContent(), 10);
    const play = async (key, expected) => {
      await page.keyboard.press("F5");
      await page.locator(".dbg-glass").press(key);
      await shows(column, `${expected} (`);
      await page.keyboard.press("F5");
      await says(page, "Paused");
      await eventually(marks).toBe(1);
    };
    await play("ArrowLeft", start - 1);

    const track = page.getByRole("slider", { name: "Moment in the run" });
    const { x, y, width, height } = await track.boundingBox();
    await page.mouse.move(x + width - 4, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x - 10, y, { steps: 5 });
    await page.mouse.up();
    await says(page, "At the start");
    // After a drag, a key is the game's and not the slider's.
    await eventually(() => page.locator(".dbg-glass:focus").count()).toBe(1);
    await track.fill("900000");
    await shows(column, `${start} (`);
    await page.locator(".dbg-glass").press("ArrowRight");
    await page.keyboard.press("F5");
    await shows(column, `${start + 1} (`);
    await eventually(marks).toBe(1);
  });

  test("debugs a binary in disassembly, at one step after another", async () => {
    // The SNA snapshot of `inc a` and `jr` back to it, at 0x8000.
    const snapshot = new Uint8Array(27 + 0xc000);
    snapshot.set([0x00, 0xc0], 23);
    snapshot.set([0x3c, 0x18, 0xfd], 27 + 0x4000);
    snapshot.set([0x00, 0x80], 27 + 0x8000);
    const page = await debugFile(open, "count.sna", snapshot);
    await shows(page.locator(".dbg-listed.current"), "inc a");
    await button(page, "Breakpoint at 8001").click();
    await page.keyboard.press("F5");
    await says(page, "Breakpoint: at 0x8001");
    await button(page, "Breakpoint at 8001").click();
    await enter(page, "Add a breakpoint", "a == 4");
    await page.getByLabel("Speed").selectOption("30 steps/s");
    await page.keyboard.press("F5");
    await says(page, "Breakpoint: when a == 4");
    await shows(register(page, "AF"), "AF 04");
    expect(await seriousViolations(page)).toEqual([]);
  });

  test("an endless print loop at full speed leaves the page responsive", async () => {
    const page = await debugFile(open, "print.s", "li $a0, 'x'\nli $v0, 11\nloop: syscall\nj loop\n");
    await page.getByLabel("Speed").selectOption("Top speed");
    await button(page, "Run").click();
    await eventually(() => cycleOf(page)).toBeGreaterThan(1_000_000);
    await enter(page, "Add a watch", "6 * 7");
    await shows(region(page, "Watches"), "42");
    await button(page, "Pause").click();
    await says(page, "Paused");

    expect((await page.getByLabel("Console output").textContent()).length).toBeLessThan(20_000);
    const cycle = await cycleOf(page);
    await page.keyboard.press("F8");
    await eventually(() => cycleOf(page)).toBe(cycle - 1);
  });

  test("a machine with no CPU has watches, devices, a timeline, and tracebacks that lead to their lines", async () => {
    const page = await debugFile(open, "count.py", "pass\n");
    await replaceText(
      page,
      "import time\nn = 0\ndef tick():\n    return 1 // (3 - n)\nwhile True:\n    time.sleep_ms(100)\n    n += 1\n    tick()\n",
    );
    await page.keyboard.press("F5");
    await shows(page.getByRole("alert"), "ZeroDivisionError");
    await region(page, "Console").getByRole("button", { name: "count.py:8" }).click();
    await shows(page.locator(".cm-lineNumbers .cm-activeLineGutter"), "8");
    await enter(page, "Add a watch", "[n] * 2");
    await shows(region(page, "Watches"), "[3, 3]");
    const track = page.getByRole("slider", { name: "Moment in the run" });
    await track.fill(String(Math.round((await cycleOf(page)) / 2)));
    await shows(region(page, "Watches"), "[1, 1]");
    await shows(region(page, "Devices"), "Pins");
    expect(await region(page, "Registers").count()).toBe(0);
  });

  test.each([
    ["dark", { width: 1440, height: 900 }],
    ["light", { width: 390, height: 844 }],
  ])("fits and passes axe-core in %s at %j", async (colorScheme, viewport) => {
    const page = await open("#/debug?entry=snake&cycle=1000000", { colorScheme, viewport });
    await says(page, "Paused");
    await button(page, "Map").click();
    await says(page, "Paused");
    await button(page, "Who drew this?").click();
    await shows(page.locator(".dbg-answer"), "has not changed this pixel");
    // The snake's head is in the next cell.
    await page.keyboard.press("ArrowLeft");
    await button(page, "Go to that moment").waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    const size = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    expect(size[0]).toBe(viewport.width);
    if (viewport.width > 1000) expect(size[1]).toBe(viewport.height);
  });
});
