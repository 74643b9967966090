import { expect, test } from "vitest";
import { describeInBrowser, eventually, seriousViolations } from "../testing/browser.ts";
import {
  button,
  command,
  downloaded,
  goTo,
  insertAtStart,
  newProgram,
  replaceText,
  shows,
  source,
  textOf,
} from "./testing/editing.ts";

const SUM =
  "main:\tli $a0, 40\n\taddi $a0, $a0, 2\n\tjal print\n\tli $v0, 10\n\tsyscall\nprint:\tli $v0, 1\n\tsyscall\n\tjr $ra\n";

describeInBrowser("the editor", (open) => {
  test("colours, lists, explains, completes and checks a program", async () => {
    const page = await open("#/debug");
    const status = page.locator(".code-status");
    await newProgram(page, "MIPS", SUM);
    await shows(page.locator(".code-listing"), "00400004 20840002");
    expect(await page.locator(".code-label").allTextContents()).toEqual(["main", "print"]);

    await page.locator(".code-instruction", { hasText: "addi" }).hover();
    await shows(page.locator(".code-help"), "addi $t1, $t2");
    await page.locator(".code-label", { hasText: "print" }).hover();
    await shows(page.locator(".code-help"), "print = 0x00400014");

    await page.keyboard.type("\tj pri");
    await page.getByRole("option", { name: "print" }).click();
    expect(await textOf(page)).toMatch(/\tj print$/);
    await page.keyboard.press("F12");
    await shows(page.locator(".cm-lineNumbers .cm-activeLineGutter"), "6");

    await page.locator(".code-breakpoints .cm-gutterElement").nth(2).click();
    await page.locator(".code-breakpoints .code-marked").waitFor();
    await insertAtStart(page, "\tj prnt\n");
    await shows(status, "Line 1");
    await shows(status, "print");
    expect(await page.locator(".cm-lintRange-error").textContent()).toBe("prnt");
    await eventually(() => page.locator(".code-breakpoints .cm-gutterElement").nth(3).getAttribute("class")).toContain(
      "code-marked",
    );

    await button(page, "Go to label").click();
    await page.getByLabel("Part of its name").fill("pri");
    await page.keyboard.press("Enter");
    await shows(page.locator(".cm-lineNumbers .cm-activeLineGutter"), "7");
  });

  test("adds, renames and removes files, takes options, and exports", async () => {
    const page = await open("#/debug");
    const name = async (item, file) => {
      await command(page, item);
      await page.getByLabel("File name").fill(file);
      await page.keyboard.press("Enter");
      await shows(page.locator(".editor-tabs [aria-current=true]"), file);
    };
    await newProgram(page, "Spectrum", ' include "part.asm"\nhere: jp here\n');
    await shows(page.locator(".code-status"), "part.asm");
    await name("Add a file", "prt.asm");
    await replaceText(page, " ld a,7\n");
    await name("Rename file", "part.asm");
    await command(page, "Machine options");
    await page.getByLabel("origin").fill("much");
    await shows(page.getByRole("dialog"), "must be a whole number");
    expect(await seriousViolations(page)).toEqual([]);
    await page.getByLabel("origin").fill("0x9000");
    await button(page, "Apply").click();
    const { name: file, bytes } = await downloaded(page, () => command(page, "Export .bin"));
    expect([file, ...bytes]).toEqual(["untitled.bin", 0x3e, 7, 0xc3, 0x02, 0x90]);

    await command(page, "Remove file");
    await button(page, "Remove").click();
    await shows(page.locator(".code-status"), "cannot find the file");
  });

  test("gives an edited game to Tests, and takes it back", async () => {
    const page = await open("#/debug?entry=snake");
    await insertAtStart(page, "; mi\n");
    await page.keyboard.press("Control+Enter");
    await eventually(() => button(page, "Build").isDisabled()).toBe(true);
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.insertText("ne");
    await goTo(page, "Tests");
    await shows(page.getByLabel("Spec").locator(":checked"), "Snake (edited)");
    expect(await page.getByLabel("Which scenarios").inputValue()).toBe("");
    await goTo(page, "Debug");
    await command(page, "Revert");
    await button(page, "Revert").click();
    await eventually(() => page.evaluate(() => localStorage.length)).toBe(0);
    await source(page).press("Control+z");
    await shows(source(page), "; mine");
  });

  test("knows Python", async () => {
    const page = await open("#/debug");
    await newProgram(page, "MicroPython", "def twice(x):\n    return x * 2\nif twice(1)\n");
    await shows(page.locator(".code-label"), "twice");
    await shows(page.locator(".code-status"), "Line 3: this looks like a syntax error");
  });
});
