import { expect, test } from "vitest";
import { fileSetOf } from "../../harness/program/folder.ts";
import { COURSE, courseWith, MODEL_THIEF, mainOf, SUBMISSIONS } from "../../harness/program/testing/reach.ts";
import { outcomes } from "../../harness/testing/specs.ts";
import { describeInBrowser, dropFiles, eventually } from "../testing/browser.ts";
import { openEntry } from "./entry.ts";

const passes = ({ spec }) =>
  outcomes(spec).then(
    ([outcome]) => outcome === "passed",
    () => false,
  );

test.each([...SUBMISSIONS, MODEL_THIEF])("the rule for files holds for what a page is given: $name", async (each) => {
  const files = fileSetOf(courseWith([each]));
  expect(await passes(openEntry({ path: "spec.yaml", files, overrides: { program: mainOf(each) } }))).toBe(each.gets);
});

test("a dropped program cannot include the shipped answer that it is tested against", async () => {
  const files = fileSetOf({ "mine.s": '.include "games/mips-tetris/tetris.s"' });
  const { spec } = openEntry({ path: "specs/mips-tetris.yaml", files, overrides: { program: "mine.s" } });
  await expect(outcomes(spec)).rejects.toThrow("cannot find the file");
});

describeInBrowser("the rule for files", (open) => {
  test.each(SUBMISSIONS.filter(({ name }) => ["open-computed", "open-hidden"].includes(name)))(
    "holds in Play, Debug, Learn and Tests: $name",
    async ({ files, gets }) => {
      // The mark shows that the program has ended, whatever it printed before.
      const main = `${files["main.s"]}li $a0, '!'\nli $v0, 11\nsyscall\n`;
      const page = await open();
      const printed = () => eventually(() => page.getByRole("log").first().textContent()).toBe(gets ? "42!" : "!");
      await dropFiles(page.locator(".top"), { ...files, "main.s": main });
      await printed();

      await page.goto(page.url().replace(/#.*|$/, "#/debug?entry=main.s"));
      await page.locator(".dbg-glass, .dbg-stage").first().waitFor();
      await page.keyboard.press("F5");
      await printed();

      await page.goto(page.url().replace(/#.*/, "#/learn?page=workbench&entry=main.s"));
      await page.getByLabel("Speed").selectOption("full");
      await page.getByRole("button", { name: "Run", exact: true }).click();
      await printed();

      await page.getByRole("link", { name: "Tests", exact: true }).click();
      const spec = COURSE["spec.yaml"].replace("answer.s", "main.s");
      await dropFiles(page.locator(".tests"), { ...files, "spec.yaml": spec });
      await eventually(() => page.locator(".tally").textContent()).toContain(gets ? "1 passed" : "1 failed");
    },
  );
});
