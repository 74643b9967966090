import { expect, test } from "vitest";
import { packRun } from "../../harness/formats/link.ts";
import { runAtPowerOn } from "../../harness/formats/saved-run.ts";
import { singleFileJob } from "../../harness/program/job.ts";
import { button, replaceText, shows, textOf } from "../editor/testing/editing.ts";
import { holdBuilds } from "../editor/testing/held-builds.ts";
import { describeInBrowser, dropFiles, eventually } from "../testing/browser.ts";
import { debugFile, enter, region } from "./testing/debugging.ts";

describeInBrowser("slow work in the Debug view", (open) => {
  test("typing goes on while a build is under way, and only the worker assembles", async () => {
    const page = await debugFile(open, "slow.s", "main: li $v0, 10\nsyscall\n");
    const builds = await holdBuilds(page);
    await replaceText(page, "on_page $t0");
    await eventually(builds.count).toBe(1);
    await page.keyboard.press("Control+Home");
    await page.keyboard.type("nop\n");
    expect(await textOf(page)).toBe("nop\non_page $t0");
    await builds.release();
    await shows(page.locator(".code-problem"), "Line 2");
    await shows(page.locator(".code-problem"), "in_worker");
    await button(page, "Build").click();
    await shows(page.getByRole("alert"), "`in_worker`");
  });

  test("a dropped source is assembled by the worker alone, and the page goes on meanwhile", async () => {
    const page = await open("");
    const builds = await holdBuilds(page);
    await dropFiles(page.locator(".top"), { "slow.s": "main: li $v0, 10\non_page $t0\n" });
    await eventually(builds.count).toBe(1);
    await builds.release();
    await shows(page.getByRole("alert"), "`in_worker`");
  });

  test("the page asks before a reload while a source that was dropped on a spec is not yet kept", async () => {
    const page = await open("#/tests?entry=mips-tetris-lab");
    const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await page.getByText("100 of 100").waitFor();
    const builds = await holdBuilds(page);
    await dropFiles(page.locator(".tests"), { "slow.s": "main: nop" });
    await eventually(builds.count).toBe(1);
    expect(await asks()).toBe(true);
    await builds.release();
    await page.getByText("Testing slow.s").waitFor();
    await eventually(asks).toBe(false);
    await page.reload();
    await page.getByText("Testing slow.s").waitFor();
  });

  test("a link says that its program is being assembled, and a reload meanwhile still opens it", async () => {
    const job = singleFileJob("mips", "slow.s", "main: nop");
    const run = packRun({ ...runAtPowerOn(job, { title: "Slow", controls: {} }), picked: { host: "console" } });
    const page = await open("#/learn");
    page.on("dialog", (dialog) => dialog.accept());
    await page.locator(".learn").waitFor();
    await holdBuilds(page);
    await page.evaluate((hash) => (location.hash = hash), `#/open?run=${run}`);
    await page.getByText("Assembling slow.s").waitFor();
    await page.reload();
    await shows(page.locator(".editor-tabs"), "slow.s");
  });

  test("the page's thread assembles where there can be no worker", async () => {
    const page = await debugFile(open, "slow.s", "main: li $v0, 10\nsyscall\n");
    await page.evaluate(() => delete window.Worker);
    await replaceText(page, "on_page $t0");
    await shows(page.locator(".code-problem"), "on_page");
  });

  test("the page is drawn while an endless Python watch runs, and says why it has no value", async () => {
    const page = await debugFile(open, "idle.py", "pass\n");
    const watches = region(page, "Watches");
    await enter(page, "Add a watch", "6 * 7");
    await shows(watches, "42");
    await watches.evaluate((panel) => {
      window.drawn = new Set();
      const look = () => {
        window.drawn.add(Array.from(panel.querySelectorAll(".dbg-value"), (each) => each.textContent).join());
        requestAnimationFrame(look);
      };
      look();
    });
    await enter(page, "Add a watch", "sum(1 for _ in range(10**9))");
    await shows(watches, "it took too long");
    expect(await page.evaluate(() => [...window.drawn])).toContain("42,Working…");
  });
});
