import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";

const PROGRAM = "again: li $v0, 5\nsyscall\nbne $v0, 4711, again\nlw $t0, 1\n";

describeInBrowser("exploring in the viewer", (open) => {
  test("finds a fault in a dropped program, saves it, opens it in Debug, and keeps it over a reload", async () => {
    const page = await open("#/explore?entry=snake");
    await dropFiles(page.locator(".explore"), { "safe.s": PROGRAM });
    await page.getByText("Exploring safe.s").waitFor();
    await page.getByRole("button", { name: "Start" }).click();
    await page.getByText("It found 1 failure.").waitFor();
    expect(await page.locator(".found").textContent()).toContain("safe.s, line 4 · 1 input");
    expect(await page.locator(".wall canvas").count()).toBeGreaterThan(0);
    expect(await seriousViolations(page)).toEqual([]);

    const [saved] = await Promise.all([page.waitForEvent("download"), page.getByText("Save as a spec").click()]);
    expect(readFileSync(await saved.path(), "utf8")).toMatch(/program: safe\.s.*4711/s);
    await page.getByRole("link", { name: "Open in Debug" }).click();
    await page.getByRole("button", { name: "Go to the failure" }).waitFor();
    await page.goBack();
    await page.getByRole("button", { name: "Continue" }).waitFor();

    // The menu's link names no program, and a reload must still come back to the one that is shown.
    await page.getByLabel("Spec").selectOption("snake");
    await page.getByRole("link", { name: "Explore", exact: true }).click();
    await eventually(() => page.url()).toContain("entry=snake");
    await page.reload();
    await page.getByText("Exploring snake.asm").waitFor();
    await page.getByLabel("Spec").selectOption("safe.s");
    await page.getByRole("link", { name: "safe-found.yaml" }).click();
    await page.getByText("0 passed, 1 failed").waitFor();
  });
});
