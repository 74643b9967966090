import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packRun, unpackRun } from "../../harness/formats/link.ts";
import { POWER_ON } from "../../harness/formats/replay.ts";
import { fixture } from "../../harness/formats/testing/runs.ts";
import { folderWith, serve } from "../../harness/testing/command.ts";
import {
  button,
  command,
  goTo,
  insertAtStart,
  newProgram,
  notice,
  replaceText,
  savedText,
  shows,
  source,
  storedText,
  textOf,
} from "../editor/testing/editing.ts";
import { describeInBrowser, dropFiles, eventually } from "../testing/browser.ts";

const pane = (page, name) => page.getByRole("region", { name, exact: true });

async function reloadWith(page, records) {
  await page.evaluate((all) => Object.assign(localStorage, all) && undefined, records);
  await page.reload();
}

const OLD_TAB = JSON.parse(fixture("tab-v1.json"));

async function reloadAs(page, tab) {
  await page.evaluate((old) => {
    Object.assign(sessionStorage, old.sessionStorage);
    history.replaceState(old.state, "", `./${old.address}`);
  }, tab);
  await reloadWith(page, tab.localStorage);
}

describeInBrowser("the user's work", (open) => {
  test("outlasts a reload, a dropped file and being closed", async () => {
    const page = await open("#/debug?entry=snake");
    await insertAtStart(page, "; mine\n");
    await newProgram(page, "MIPS", "li $a0, 42\nli $v0, 1\nsyscall");
    await page.reload();
    await shows(source(page), "li $a0, 42");
    await goTo(page, "Play");
    await shows(pane(page, "untitled.s").getByRole("log"), "42");
    await button(pane(page, "untitled.s"), "Close").click();
    await dropFiles(pane(page, "Snake (edited)"), { "other.z80": " halt" });
    await pane(page, "other.z80").waitFor();

    await page.reload();
    await button(pane(page, "other.z80"), "Back to Snake").click();
    await pane(page, "Snake (edited)").getByRole("link", { name: "Debug" }).click();
    expect(await savedText(page)).toMatch(/^; mine\n;/);
    expect(await page.getByRole("option", { name: "untitled.s" }).count()).toBe(0);
    await command(page, "Your programs");
    await button(page.locator(".kept-items li", { hasText: "untitled.s" }), "Open").click();
    await shows(source(page), "li $a0, 42");

    for (const title of ["untitled.s", "other.z80", "Snake (edited)"]) {
      expect(await storedText(page)).toContain("; mine");
      await command(page, "Your programs");
      for (const step of ["Delete", "Really delete?"])
        await button(page.locator(".kept-items li", { hasText: title }), step).click();
      await page.keyboard.press("Escape");
    }
    await goTo(page, "Play");
    await pane(page, "Snake").waitFor();
    expect([await pane(page, "untitled.s").count(), await storedText(page)]).toEqual([0, ""]);
  });

  test("is not merged into another file of the same name", async () => {
    const page = await open("#/play");
    const openInDebug = async (text) => {
      await dropFiles(page.locator(".top"), { "lab1.s": text });
      await page.waitForURL(/#\/play/);
      await page
        .getByRole("region", { name: /^lab1.s/ })
        .first()
        .getByRole("link", { name: "Debug" })
        .click();
    };
    await openInDebug("nop\nnop\nli $t0, 1");
    await insertAtStart(page, "# Alice\n");
    await openInDebug("nop\nnop\nli $t0, 2");
    await shows(source(page), "li $t0, 2");
    expect(await textOf(page)).not.toContain("Alice");
    await button(page, "Your programs").click();
    await button(page, "Merge").click();
    await eventually(() => textOf(page)).toBe("# Alice\nnop\nnop\nli $t0, 2");
  });

  test("in Compare, and the job that Compare gives to Debug, outlast a reload", async () => {
    const page = await open("#/compare?name=sum");
    await dropFiles(page.locator(".compare"), { "a.s": "li $t0, 1", "b.s": "li $t0, 2" });
    await page.waitForURL(/name=yours/);
    await page.reload();
    await page.getByRole("button", { name: "Open in Debug: a.s" }).click();
    await page.waitForURL(/#\/debug/);
    await page.reload();
    await eventually(() => textOf(page)).toBe("li $t0, 1");
  });

  test("is joined with that of a second tab", async () => {
    const page = await open("#/debug");
    await newProgram(page, "MIPS", "nop\nsyscall\nbreak\n");
    await eventually(() => storedText(page)).toContain("nop\\nsyscall");
    const [[key, record]] = await page.evaluate(() => Object.entries(localStorage));
    const second = await page.context().newPage();
    await second.goto(page.url());
    await source(second).press("Control+End");
    await Promise.all([insertAtStart(page, "# first\n"), second.keyboard.insertText("# second")]);
    for (const tab of [page, second])
      await eventually(() => textOf(tab)).toBe("# first\nnop\nsyscall\nbreak\n# second");

    // A tab that has seen none of this writes a change of its own.
    const late = JSON.parse(record);
    late.revisions.unshift("late");
    late.draft.files[0].text = "nop\nsyscall # late\nbreak\n";
    await second.evaluate(([name, text]) => localStorage.setItem(name, text), [key, JSON.stringify(late)]);
    await eventually(() => textOf(page)).toBe("# first\nnop\nsyscall # late\nbreak\n# second");
  });

  test("is joined with a served file that is saved outside", async () => {
    const cwd = folderWith({ "a.s": "li $a0, 1\nli $v0, 1\nsyscall\n" });
    const page = await open(`${await serve(["a.s"], { cwd })}#/debug`);
    await insertAtStart(page, "# mine\n");
    writeFileSync(join(cwd, "a.s"), "li $a0, 1\nli $v0, 1\nsyscall\n# theirs\n");
    await eventually(() => textOf(page)).toBe("# mine\nli $a0, 1\nli $v0, 1\nsyscall\n# theirs\n");

    writeFileSync(join(cwd, "a.s"), "# clash\nli $a0, 77\nli $v0, 1\nsyscall\n");
    await shows(notice(page), "is now a-mine.s");
    await page.reload();
    await shows(source(page), "# clash");
    await button(page, "a-mine.s").click();
    await shows(source(page), "# mine");
    await goTo(page, "Play");
    await shows(page.getByRole("log"), "77");
  });

  test("stays in the page when storage is full, with a warning", async () => {
    const page = await open("#/debug?entry=snake");
    await page.evaluate(() => {
      for (let size = 2 ** 22, count = 0; size > 8; ) {
        try {
          localStorage.setItem(`filler ${count++}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await replaceText(page, " halt ; mine");
    await shows(page.locator(".editor-warning"), "storage is full");
    await page.evaluate(() => localStorage.clear());
    await page.keyboard.insertText("!");
    await page.locator(".editor-warning").waitFor({ state: "detached" });
    expect(await storedText(page)).toContain("; mine!");
  });

  test("stays in the page when storage is forbidden, with a warning", async () => {
    const page = await open("#/debug?entry=snake");
    await page.addInitScript(() => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      Object.defineProperty(window, "localStorage", { get });
    });
    await page.reload();
    await replaceText(page, " halt ; mine");
    await shows(page.locator(".editor-warning"), "does not allow");
    await goTo(page, "Play");
    await shows(pane(page, "Snake (edited)"), "halted");
  });

  test("opens from version 1 storage, even where its game is no longer shipped", async () => {
    const page = await open("#/debug?entry=untitled.dasm16");
    const records = JSON.parse(fixture("storage-v1.json"));
    const gone = Object.entries(records)[1].map((text) => text.replaceAll("snake", "gone"));
    await reloadWith(page, { ...records, [gone[0]]: gone[1] });
    await shows(page.locator(".editor-tabs"), "answer.dasm16seven.dasm16");
    await page.reload();
    await goTo(page, "Play");
    for (const name of ["answer.dasm16", "Snake (edited)", "gone.asm"]) await shows(pane(page, name), "halted");
    expect(await pane(page, "gone.asm").count()).toBe(1);
  });

  test.each([
    ["as it was sent", false],
    ["with its edit", true],
  ])("comes back in a tab where version 0.1 opened a link, %s, and with its breakpoint", async (_, edited) => {
    const page = await open("icon.svg");
    await reloadAs(page, { ...OLD_TAB, localStorage: edited ? OLD_TAB.localStorage : {} });
    await shows(source(page), "Counts the presses of 9");
    expect((await textOf(page)).includes("; mine")).toBe(edited);
    await shows(page.getByRole("region", { name: "Breakpoints" }), "line 6");
    expect(new URL(page.url()).hash).toBe(OLD_TAB.address);
  });

  test("comes back at its own moment in each tab where version 0.1 opened the same program", async () => {
    const page = await open("icon.svg");
    const { id, run: sent } = OLD_TAB.state.shared;
    const fromPowerOn = packRun({ ...unpackRun(sent), past: POWER_ON });
    for (const [run, cycle] of [
      [sent, "cycle 2,346,091"],
      [fromPowerOn, "cycle 0"],
      [sent, "cycle 2,346,091"],
    ]) {
      await reloadAs(page, { ...OLD_TAB, state: { shared: { id, run } }, localStorage: {} });
      await shows(page.locator(".dbg-timeline"), cycle);
    }
  });

  test.each([
    ['{"format":"retrobench-program","version":9}', "from a newer Retrobench"],
    ['{"format":"retrobench-pro', "damaged"],
  ])("is not written over a record that cannot be read: %s", async (record, message) => {
    const page = await open("#/debug?entry=snake");
    await reloadWith(page, { 'retrobench.program:["snake","specs/snake.yaml"]': record });
    await shows(notice(page), message);
    await replaceText(page, " halt ; mine");
    await page.reload();
    await shows(source(page), "; mine");
    expect(await page.evaluate(() => Object.values(localStorage))).toContain(record);
  });
});
