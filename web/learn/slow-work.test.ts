import { expect, test } from "vitest";
import { shows } from "../editor/testing/editing.ts";
import { holdBuilds } from "../editor/testing/held-builds.ts";
import { describeInBrowser, dropFiles, eventually } from "../testing/browser.ts";

const LOOP = "again: addi $t0, $t0, 1\nj again";
/** Its solution runs for long enough to give the page many turns. */
const SLOW_LESSON = {
  "lesson.md": "# Slow\n\n```exercise\nspec: exercise.yaml\nsolution: solution.s\n```\n",
  "start.s": "nop",
  "solution.s": LOOP,
  "exercise.yaml": `version: 1\nprogram: start.s\nscenarios:
    - { name: loops, steps: [run: { ms: 30000 }, expect: { status: running }] }`,
};

describeInBrowser("slow work in the Learn view", (open) => {
  test("the machine restarts from the worker's build, and typing goes on meanwhile", async () => {
    const page = await open("#/learn");
    await page.getByRole("link", { name: "Fetch, decode, execute" }).click();
    const machine = page.locator(".lesson-machine").first();
    await machine.locator(".cm-content").press("ControlOrMeta+a");
    const builds = await holdBuilds(page);
    await page.keyboard.insertText("SET A, on_page");
    await eventually(builds.count).toBe(1);
    await page.keyboard.type(" ; typed");
    expect(await machine.locator(".cm-line").allTextContents()).toEqual(["SET A, on_page ; typed"]);
    await builds.release();
    await shows(machine.locator(".problem"), "`in_worker`");
    await shows(machine.locator(".code-problem"), "in_worker");
  });

  test("the page asks before a reload until a dropped lesson has been checked and kept, and says that it is opening", async () => {
    const page = await open("#/learn");
    await page.locator(".learn").waitFor();
    await page.evaluate(() => {
      window.answers = [];
      new MutationObserver(() => {
        window.firstText ||= document.querySelector("article")?.textContent;
      }).observe(document.body, { childList: true, subtree: true });
      setInterval(() => {
        const asks = !dispatchEvent(new Event("beforeunload", { cancelable: true }));
        const answer = asks ? "asks" : Object.values(localStorage).join().includes("Slow") ? "kept" : "leaves";
        if (answer !== window.answers.at(-1)) window.answers.push(answer);
      });
    });
    const answers = () => page.evaluate(() => window.answers);
    await eventually(answers).toEqual(["leaves"]);
    await dropFiles(page.locator(".learn"), SLOW_LESSON);
    await eventually(answers).toContain("kept");
    expect(await answers()).toEqual(["leaves", "asks", "kept"]);
    await eventually(() => page.evaluate(() => window.firstText)).toBe("Opening Slow…");
  });
});
