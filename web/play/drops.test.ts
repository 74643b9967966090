import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../../harness/testing/command.ts";
import { printing } from "../../harness/testing/web-server.ts";
import { describeInBrowser, dropFiles, dropFromDisk, eventually } from "../testing/browser.ts";
import { buttonOf, paneOf, printedIn } from "../testing/panes.ts";

const INCLUDING = '.include "lib/say.s"\n';
const SPEC =
  "{ version: 1, title: Mine, program: src/p.s, scenarios: [{ name: a, steps: [run: { ms: 1 }, expect: { console: p }] }] }";

describeInBrowser("Drops", (open) => {
  it("opens each of three files from the disk, and no include as a program", async () => {
    const files = { "a.s": printing("a"), "b.s": '.include "say.s"', "say.s": printing("b"), "c.dasm": "SUB PC, 1" };
    const [folder, page] = [folderWith(files), await open()];
    const paths = Object.keys(files).map((name) => join(folder, name));
    await dropFromDisk(page, page.getByRole("banner"), paths);
    await printedIn(paneOf(page, "a.s")).toBe("a");
    await printedIn(paneOf(page, "b.s")).toBe("b");
    await paneOf(page, "c.dasm").locator("canvas").waitFor();
    expect(await paneOf(page, "say.s").count()).toBe(0);
  });

  it("opens a folder from the disk, with its inner folders and without its hidden files", async () => {
    const many = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`lab/lib/${index}.dat`, "1"]));
    const files = { ...many, "lab/main.s": INCLUDING, "lab/lib/say.s": printing("f"), "lab/.old/x.s": printing("x") };
    const page = await open();
    await dropFromDisk(page, page.getByRole("banner"), [join(folderWith(files), "lab")]);
    await printedIn(paneOf(page, "main.s")).toBe("f");
    expect(await paneOf(page, "x.s").count()).toBe(0);
  });

  it.each(["its pane", "the header"])("gives a program its missing include, dropped on %s", async (place) => {
    const page = await open();
    await dropFiles(page.getByRole("banner"), { "main.s": `${INCLUDING}syscall` });
    const pane = paneOf(page, "main.s");
    await pane.getByRole("alert").waitFor();
    await dropFiles(place === "its pane" ? pane : page.getByRole("banner"), { "say.s": printing("i") });
    await printedIn(pane).toBe("ii");
    await page.reload();
    await printedIn(pane).toBe("ii");
    expect(await paneOf(page, "say.s").count()).toBe(0);
  });

  it("gives a bitmap or console program on the MIPS pane its own display, and a Tetris the well", async () => {
    const page = await open();
    const bitmap =
      "# Bitmap Display: unit width 1, display width 512\n.data\nframeBuffer: .word 0xff0000\n.text\nb: b b";
    const programs = {
      "bitmap.s": bitmap,
      "say.s": printing("c"),
      "tetris.s": "li $v0, 100\nsyscall\nli $v0, 101\nsyscall",
    };
    const shapes = [];
    let pane = paneOf(page, "MIPS Tetris");
    for (const [name, source] of Object.entries(programs)) {
      await dropFiles(pane, { [name]: source });
      pane = paneOf(page, name);
      shapes.push(await pane.locator("canvas").evaluate(({ width, height }) => width / height));
    }
    expect(shapes.map((shape) => shape === 220 / 240)).toEqual([false, false, true]);
    expect(shapes[0]).toBe(2);
    await buttonOf(page, "Back to MIPS Tetris").waitFor();
  });

  it("stays in Tests for a dropped folder and for Open, and leaves the games in Play", async () => {
    const folder = folderWith({ "w/s.yaml": SPEC, "w/src/p.s": printing("p"), "q.s": printing("q") });
    const page = await open("#/tests");
    await dropFromDisk(page, page.locator(".tests"), [join(folder, "w")]);
    await page.getByText("1 passed, 0 failed").waitFor();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), buttonOf(page, "Open").click()]);
    await chooser.setFiles(join(folder, "q.s"));
    await page.getByText("0 passed, 1 failed").waitFor();
    await page.getByRole("link", { name: "Play" }).click();
    await eventually(() => page.locator(".pane h2").allTextContents()).toEqual(
      expect.arrayContaining(["q.s", "DCPU-16 Tetris", "MIPS Tetris", "Snake"]),
    );
  });

  it("sets the option that a note, an error or a fault names", async () => {
    const page = await open();
    await dropFiles(paneOf(page, "Snake"), { "rom.asm": " call 0x0d6b\n halt" });
    await buttonOf(page, "Set start to usr").click();
    await paneOf(page, "rom.asm (edited)").locator("canvas").waitFor();
    expect(await buttonOf(page, "Set start to usr").count()).toBe(0);
    await dropFiles(page.getByRole("banner"), { "own.s": `main: la $t0, main\nsw $0, ($t0)\n${printing("m")}` });
    await buttonOf(page, "Set selfModifying to true").click();
    await printedIn(paneOf(page, "own.s (edited)")).toBe("m");
    await dropFiles(page.getByRole("banner"), { "late.s": "main: la $t0, main\nsw $0, ($t0)" });
    await paneOf(page, "late.s").getByRole("link", { name: "Debug" }).click();
    await buttonOf(page, "Run").click();
    await buttonOf(page.getByLabel("Advice"), "Set selfModifying to true").click();
    await page.getByLabel("Advice").waitFor({ state: "detached" });
  });

  it("takes a folder from the disk in Compare and in Learn", async () => {
    const folder = folderWith({
      "two/a.s": printing("a"),
      "two/b.s": printing("b"),
      "week/lesson.md": "# Week of mine",
    });
    const page = await open("#/compare");
    await page.locator(".compare").waitFor();
    await dropFromDisk(page, page.getByRole("banner"), [join(folder, "two")]);
    await page.locator(".compare").getByText("b.s").first().waitFor();
    await page.getByRole("link", { name: "Learn" }).click();
    await dropFromDisk(page, page.locator(".learn"), [join(folder, "week")]);
    await page.getByRole("heading", { name: "Week of mine" }).waitFor();
  });
});
