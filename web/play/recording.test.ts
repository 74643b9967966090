import { expect, it } from "vitest";
import { describeInBrowser, dropFiles, eventually } from "../testing/browser.ts";
import { buttonOf, paneOf } from "../testing/panes.ts";

const PRINTS_A_RANDOM_NUMBER = "li $v0, 41\nsyscall\nli $v0, 1\nsyscall";

describeInBrowser("Recordings", (open) => {
  async function recordDice() {
    const page = await open();
    await dropFiles(page.getByRole("banner"), { "dice.s": PRINTS_A_RANDOM_NUMBER });
    const pane = paneOf(page, "dice.s");
    await buttonOf(pane, "Start again").waitFor();
    await buttonOf(pane, "Record a test").click();
    await buttonOf(pane, "Stop recording").waitFor();
    await buttonOf(pane, "Start again").waitFor();
    return { page, pane };
  }

  it.each([
    [
      "Esc",
      (page) =>
        buttonOf(page, "Stop recording")
          .click()
          .then(() => page.getByRole("dialog").press("Escape")),
    ],
    ["Start again", (page) => buttonOf(page, "Start again").click()],
    [
      "another program",
      (page) =>
        dropFiles(paneOf(page, "dice.s"), { "dice.s": "li $v0, 10\nsyscall" }).then(() =>
          buttonOf(page, "Stop recording").waitFor({ state: "detached" }),
        ),
    ],
    ["a reload", async () => {}],
  ])("keeps one after %s, and it passes in Tests with its own seed", async (_, interrupt) => {
    const { page } = await recordDice();
    await interrupt(page);
    await page.reload();
    await page.evaluate(() => location.assign("#/tests?entry=dice-recording.yaml"));
    await page.getByText("1 passed, 0 failed").waitFor();
    expect(await page.locator(".steps").textContent()).toMatch(/console: "-?\d+"/);
    expect(await page.getByLabel("Spec").inputValue()).toBe("dice-recording.yaml");
  });

  it("finds the user's program for a saved one that is dropped on Tests", async () => {
    const { page } = await recordDice();
    await buttonOf(page, "Stop recording").click();
    const yaml = await page.getByLabel("The recorded spec").inputValue();
    await page.getByRole("link", { name: "Run it in Tests" }).click();
    await page.getByText("1 passed, 0 failed").waitFor();
    await dropFiles(page.locator(".tests"), { "saved.yaml": yaml.replace("plays as it did", "is saved") });
    await page.getByRole("heading", { name: "is saved when recorded" }).waitFor();
    await page.getByText("1 passed, 0 failed").waitFor();
  });

  it("deals anew after each Reset", async () => {
    const { pane } = await recordDice();
    const seen = new Set();
    for (let round = 0; round < 3; round++) {
      await eventually(async () => seen.has(await pane.getByRole("log").textContent())).toBe(false);
      seen.add(await pane.getByRole("log").textContent());
      await buttonOf(pane, "Reset").click();
    }
    await buttonOf(pane, "Show the recording").click();
    expect(await pane.getByLabel("The recorded spec").inputValue()).toContain([...seen][0]);
  });
});
