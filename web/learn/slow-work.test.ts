import { expect, test } from "vitest";
import { shows } from "../editor/testing/editing.ts";
import { holdBuilds } from "../editor/testing/held-builds.ts";
import { describeInBrowser, eventually } from "../testing/browser.ts";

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
});
