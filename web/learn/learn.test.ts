import { expect, test } from "vitest";
import { fixture } from "../../harness/formats/testing/runs.ts";
import { projectFile } from "../../harness/testing/command.ts";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";

const machine = (page, index = 0) => page.locator(".lesson-machine").nth(index);
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const figure = (scope, name) => scope.locator(`.inside-figures div:has(dt:text-is("${name}")) dd`).textContent();
const register = (scope, name) => scope.locator(`.readout-register > :text-is("${name}") + span`).first().textContent();

async function step(scope, times, name = "Step") {
  for (let time = 0; time < times; time++) await button(scope, name).press("Enter");
}

async function runToEnd(scope) {
  await scope.getByLabel("Speed").selectOption("full");
  await button(scope, "Run").click();
  await eventually(() => scope.locator(".progress").textContent()).toMatch(/exited|halted/);
}

async function type(scope, text) {
  await scope.locator(".cm-content").press("ControlOrMeta+a");
  await scope.page().keyboard.insertText(text);
}

describeInBrowser("the Learn view", (open) => {
  test("a switch takes the MIPS lessons in RISC-V, and each version keeps its own work", async () => {
    const page = await open("#/learn?lesson=stack");
    const code = () => machine(page, 1).locator(".cm-content").textContent();
    await type(machine(page, 1), "nop # my MIPS answer");
    await button(page, "RISC-V").click();
    await eventually(code).toContain("mv   t0, a0");
    await page.getByRole("link", { name: "7: Pipelines" }).click();
    await page.reload();
    await page.getByRole("heading", { name: "Pipelines, in RISC-V" }).waitFor();
    await page.getByText("Imm Gen").first().waitFor();
    await page.getByRole("link", { name: "4: The stack" }).click();
    await page.getByRole("heading", { name: "The stack and calls, in RISC-V" }).waitFor();
    await button(page, "MIPS32").click();
    await eventually(code).toContain("my MIPS answer");
  });

  test("a student steps, predicts, solves the exercise, and finds it again after a reload", async () => {
    const page = await open("#/learn");
    await page.getByRole("link", { name: "Fetch, decode, execute" }).click();
    await step(machine(page), 2);
    await eventually(() => register(machine(page), "PC")).toBe("0003");
    await button(machine(page), "Step back").click();
    await eventually(() => register(machine(page), "PC")).toBe("0001");

    const prediction = page.locator(".prediction").first();
    await button(prediction, "2").click();
    await eventually(() => prediction.textContent()).toContain("Not that one");
    await button(prediction, "3").click();
    await eventually(() => prediction.textContent()).toContain("Right.");

    const marks = () => page.locator(".exercise").textContent();
    await button(page, "Check").click();
    await eventually(marks).toContain("0 of 3 pass");
    await type(machine(page, 1), "SET A, nowhere");
    await eventually(() => machine(page, 1).locator(".problem").textContent()).toContain("nowhere");
    await type(machine(page, 1), projectFile("games/lessons/1-fetch-decode-execute/solution.dasm16"));
    await page.reload();
    await button(page, "Check").click();
    await eventually(marks).toContain("Solved.");
    await page.getByRole("link", { name: "All lessons" }).click();
    await eventually(() => page.locator(".card").first().textContent()).toContain("solved");
    expect(await seriousViolations(page)).toEqual([]);
  });

  test("the pipeline shows a stall, and its settings change the run", async () => {
    const page = await open("#/learn?lesson=pipelines", { colorScheme: "dark" });
    const [hazards, branches] = [machine(page), machine(page, 1)];
    await step(hazards, 6);
    await eventually(() => hazards.locator(".remarks").textContent()).toContain("add waits in ID");
    await runToEnd(hazards);
    expect(await figure(hazards, "Cycles")).toBe("10");
    await hazards.getByLabel("Forwarding").uncheck();
    await eventually(() => figure(hazards, "Cycles")).toBe("15");

    await runToEnd(branches);
    expect(await figure(branches, "Mispredicted")).toBe("12");
    await branches.getByLabel("Branches").selectOption({ label: "2-bit predictor" });
    await eventually(() => branches.locator(".outcomes mark").count()).toBe(10);
    expect(await seriousViolations(page)).toEqual([]);
  });

  test("the cache splits an address and classes its misses, on a phone", async () => {
    const page = await open("#/learn?lesson=caches", { viewport: { width: 390, height: 844 } });
    const conflicts = machine(page, 2);
    await step(machine(page), 6, "Next access");
    await eventually(() => machine(page).locator(".address-split").textContent()).toMatch(/index 1.*offset 4.*Hit/);
    await runToEnd(conflicts);
    expect(await figure(conflicts, "Conflict")).toBe("48");
    expect(await figure(conflicts, "Misses")).toBe("64");
    await conflicts.getByLabel("Ways").selectOption({ label: "2" });
    await eventually(() => figure(conflicts, "Hit rate")).toBe("75.0%");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(await seriousViolations(page)).toEqual([]);
  });

  test("a key on the screen interrupts the program twice", async () => {
    const page = await open("#/learn?lesson=interrupts");
    await button(machine(page, 1), "Run").click();
    await eventually(() => register(machine(page, 1), "PC")).not.toBe("0000");
    await machine(page, 1).getByRole("application").press("k");
    await eventually(() => register(machine(page, 1), "X")).toBe("0002");
    await button(machine(page, 1), "Pause").click();
    expect(await seriousViolations(page)).toEqual([]);
  });

  test("Snake's lesson names a line that takes a breakpoint, where D has the head", async () => {
    const page = await open("#/learn?lesson=snake");
    const [, named] = /find `(.+?)` at the end/.exec(projectFile("games/lessons/9-snake/lesson.md"));
    await machine(page).locator(".cm-content").press("Control+End");
    await machine(page).locator(".cm-line", { hasText: named }).last().click();
    await page.keyboard.press("F9");
    await button(machine(page), "Run").click();
    await eventually(() => machine(page).locator(".code-current").allTextContents().then(String)).toContain(named);
    // 33, less one for each of nine rabbits and one for its age, is 0x17.
    expect(await register(machine(page), "D")).toBe("17");
  });

  test("every lesson opens with machines that step", async () => {
    const page = await open("#/learn");
    await page.locator(".card").first().waitFor();
    const cards = await page
      .locator(".card")
      .evaluateAll((all) => all.map((card) => [card.hash, card.querySelector("strong").textContent]));
    expect(cards.length).toBeGreaterThanOrEqual(9);
    for (const [hash, title] of cards) {
      await page.evaluate((next) => location.assign(next), hash);
      await page.getByRole("heading", { name: title, exact: true }).waitFor();
      await eventually(() => page.locator(".transport .primary:disabled").count()).toBe(0);
      await step(machine(page), 1);
      await eventually(() => machine(page).locator(".progress").textContent()).toMatch(/ 1 instruction$|cycle 1$/);
    }
  });

  test("the workbench takes a typed program and a dropped one", async () => {
    const page = await open("#/learn?page=workbench");
    await button(page, "Step").click();
    await type(machine(page), "lw $t0, 0($gp)\nadd $t1, $t0, $t0");
    await runToEnd(machine(page));
    expect(await figure(page, "Cycles")).toBe("7");
    await dropFiles(page.locator(".learn"), { "two.dasm16": "SET [0x1000], 1\nSET A, [0x1001]\nSUB PC, 1" });
    await page.getByLabel("Size, words").waitFor();
    await runToEnd(machine(page));
    expect(await figure(page, "Hit rate")).toBe("50.0%");
  });

  test("the workbench keeps edits and the cache's settings between models, and a game's edits through a reload", async () => {
    const page = await open("#/learn?page=workbench&entry=mips-tetris&model=cache");
    const typed = () => page.locator(".cm-content").textContent();
    await page.getByLabel("Ways").selectOption({ label: "2" });
    await type(machine(page), "lw $t0, 0($gp) # mine");
    await button(page, "Pipeline").click();
    await page.getByLabel("Forwarding").waitFor();
    expect(await typed()).toContain("# mine");
    await button(page, "Cache").click();
    expect(await page.getByLabel("Ways").locator("option:checked").textContent()).toBe("2");
    await page.reload();
    await eventually(typed).toContain("# mine");
    await page.getByRole("link", { name: "Debug", exact: true }).click();
    await page.getByLabel("Program", { exact: true }).selectOption("mips-tetris");
    await eventually(() => page.locator(".debug .cm-content").textContent()).toContain("# mine");
  });

  test("the workbench's cache stops at a breakpoint at its default speed", async () => {
    const page = await open("#/learn?page=workbench&model=cache");
    await type(machine(page), "lw $t0, 0($gp)\nnop\nnop\nlw $t0, 4($gp)");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("F9");
    await button(page, "Run").click();
    await eventually(() => page.locator(".transport").textContent()).toMatch(/Run.* [1-9] instruction/);
    expect(await page.locator(".progress").textContent()).toMatch(/ 2 instructions$/);
  });

  test("a student's work opens from version 1 storage", async () => {
    const page = await open("#/learn");
    const typed = () => page.locator(".cm-content").allTextContents();
    await page.evaluate((all) => void Object.assign(localStorage, all), JSON.parse(fixture("learn-v1.json")));
    await page.reload();
    await page.locator(".card", { hasText: "solved" }).click();
    await eventually(typed).toContain("SET A, 1 ; half done");
    await page.getByRole("link", { name: "Workbench", exact: true }).click();
    await eventually(typed).toContain("nop # on the workbench");
    await page.getByRole("link", { name: "Tripling" }).click();
    await button(page, "Check").click();
    await eventually(() => page.locator(".exercise").textContent()).toContain("Solved.");
  });

  test("the manual's lesson can be dropped and is kept, its HTML stays text, and a wrong one is refused", async () => {
    const page = await open("#/learn");
    const lesson = `${/````markdown\n(.*?)````/s.exec(projectFile("docs/lessons.md"))[1]}\n<img src=x>`;
    const files = {
      "demo.s": "li $t0, 3\nadd $t0, $t0, $t0",
      "solution.s": "li $t0, 12",
      "exercise.yaml":
        "{ version: 1, program: demo.s, scenarios: [{ name: twelve, steps: [run: { ms: 1 }, expect: { registers: { t0: 12 } }] }] }",
    };
    await dropFiles(page.locator(".learn"), { ...files, "lesson.md": lesson.replace("answer: 6", "answer: 9") });
    await eventually(() => page.getByRole("dialog").textContent()).toContain("the machine disagrees");
    await button(page, "Close").click();
    await dropFiles(page.locator(".learn"), { ...files, "lesson.md": lesson });
    await page.getByRole("heading", { name: "Doubling" }).waitFor();
    await page.reload();
    await eventually(() => page.locator("article").textContent()).toContain("<img src=x>");

    for (const title of ["Week 10", "Week 2: C", "Week 2: C++"]) {
      await dropFiles(page.locator(".learn"), { ...files, "lesson.md": lesson.replace("Doubling", title) });
      await page.getByRole("heading", { name: title, exact: true }).waitFor();
    }
    await page.getByRole("link", { name: "All lessons" }).click();
    const weeks = () => page.locator(".card strong", { hasText: "Week" }).allTextContents();
    await eventually(weeks).toEqual(["Week 2: C", "Week 2: C++", "Week 10"]);
  });
});
