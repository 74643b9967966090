import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { zipOf } from "../../harness/benchmark/sample-class/class.ts";
import { describeInBrowser, dropFiles, eventually } from "../testing/browser.ts";

const SPEC = `version: 1
machine: mips
source: "twice: jr $ra"
scenarios: [{ name: doubles 21, points: 3, steps: [call: { label: twice, args: [21], returns: 42, ms: 10 }] }]
`;

describeInBrowser("grading in the viewer", (open) => {
  test("marks a class, saves the marks, and opens a failure in Debug", async () => {
    const page = await open("#/grade");
    const zip = zipOf({ "ann.s": "twice: add $v0, $a0, $a0\njr $ra\n", "bo.s": "twice: move $v0, $a0\njr $ra\n" });
    await dropFiles(page.locator(".grade"), { "spec.yaml": SPEC, "class.zip": zip });
    await eventually(() => page.locator(".grade summary strong").allTextContents()).toEqual(["3 / 3", "0 / 3"]);
    const [saved] = await Promise.all([page.waitForEvent("download"), page.getByText("Marks (CSV)").click()]);
    expect(readFileSync(await saved.path(), "utf8")).toContain("ann,3,3,100");
    await page.locator(".grade summary").last().click();
    await page.getByText("Debug this failure").click();
    await page.locator(".cm-content", { hasText: "move $v0, $a0" }).waitFor();
    await page.goBack();
    await page.getByText("2 graded").waitFor();
  });
});
