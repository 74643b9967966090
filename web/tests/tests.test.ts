import { expect, it } from "vitest";
import { projectFile } from "../../harness/testing/command.ts";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";

const tally = (page) => eventually(() => page.locator(".tally").textContent());

describeInBrowser("Tests", (open) => {
  it("runs a shipped spec in the page", async () => {
    const page = await open("#/tests?entry=snake");
    await tally(page).toMatch(/^\d\d passed, 0 failed$/);
    expect(await seriousViolations(page)).toEqual([]);
  });

  it("gives a student the points for their own file, and shows what went wrong", async () => {
    const page = await open("#/tests?entry=mips-tetris-lab", { colorScheme: "dark" });
    await dropFiles(page.locator(".tests"), { "mine.s": projectFile("games/mips-tetris-lab/skeleton.s") });
    await tally(page).toContain(" 0 of 100 points");
    await page.getByRole("link", { name: "Debug this failure" }).waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    await dropFiles(page.locator(".tests"), { "mine.s": projectFile("games/mips-tetris/tetris.s") });
    await tally(page).toContain("0 failed · 100 of 100 points");
    await dropFiles(page.locator(".tests"), { "mine.s": "li $to, 1" });
    await eventually(() => page.getByRole("alert").textContent()).toContain("mine.s:1:4:");
  });

  it("marks a file that came before the lab was chosen, and still that file after a reload", async () => {
    const page = await open("#/tests?entry=snake");
    await dropFiles(page.locator(".tests"), { "mine.s": projectFile("games/mips-tetris-lab/skeleton.s") });
    await page.getByText("Testing mine.s").waitFor();
    await page.getByLabel("Spec").selectOption("mips-tetris-lab");
    await page.getByRole("button", { name: "Back to Tetris lab" }).waitFor();
    await page.reload();
    await tally(page).toContain(" 0 of 100 points");
    await page.getByText("Testing mine.s").waitFor();
    await page.getByRole("button", { name: "Back to Tetris lab" }).click();
    await page.getByText("Testing tetris.s, the shipped model answer").waitFor();
  });

  it("runs a dropped spec, and marks the wrong cells of a grid", async () => {
    const page = await open("#/tests");
    const spec =
      'version: 1\nprogram: p.dasm\nscenarios: [{ name: <i>dot</i>, steps: [run: { ms: 1 }, expect: { cells: { grid: "..\\n.." } }] }]';
    await dropFiles(page.locator(".tests"), { "s.yaml": spec, "p.dasm": "SET [0x8021], 5\nSUB PC, 1" });
    await tally(page).toBe("0 passed, 1 failed");
    expect(await page.locator(".outcome h2").textContent()).toBe("<i>dot</i>");
    expect(await page.locator("mark").allTextContents()).toEqual([".", "5"]);
  });
});
