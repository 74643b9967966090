import { expect, it } from "vitest";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";

describeInBrowser("findings", (open) => {
  it("are listed in Debug, where a click goes back to the cause", async () => {
    const page = await open("#/compare?name=sum");
    await dropFiles(page.locator(".compare"), { "a.s": "nop\nmove $t1, $t5\nnop\naddi $t1, $t1, 1\nnop" });
    await page.getByRole("button", { name: "To the end" }).click();
    await page.locator(".compare-place", { hasText: "ended" }).waitFor();
    await page.getByRole("button", { name: "Open a.s in Debug" }).click();
    await page.getByRole("button", { name: "Go to the cause, a.s:2" }).click();
    await eventually(() => page.locator(".cm-line.code-current").allTextContents()).toEqual(["move $t1, $t5"]);
    expect(await page.locator(".findings summary").textContent()).toBe("1 likely mistake");
    expect(await seriousViolations(page)).toEqual([]);
  });
});
