import { expect, it } from "vitest";
import { openseFiles } from "../../cores/spectrum/testing/spectrum.ts";
import { basicFile, block, codeFile, tap } from "../../cores/spectrum/testing/tapes.ts";
import { describeInBrowser, dropFiles, eventually } from "../testing/browser.ts";
import { buttonOf, paneOf } from "../testing/panes.ts";

describeInBrowser("A tape", (open) => {
  it("has buttons and a list of blocks", async () => {
    const page = await open();
    const tape = tap(codeFile(0x8000, [0x18, 0xfe]), block(0xff, Array(9000).fill(1)));
    await dropFiles(page.getByRole("banner"), { "a.tap": tape });
    const panel = paneOf(page, "a.tap").getByRole("group", { name: "Tape", exact: true });
    const state = panel.locator("summary");
    await eventually(() => state.textContent()).toBe("The tape is at block 3 of 3");
    await buttonOf(panel, "Play the tape").click();
    await eventually(() => state.textContent()).toBe("The tape is playing block 3 of 3");
    await buttonOf(panel, "Stop the tape").click();
    await state.click();
    await panel.getByRole("button", { name: /Bytes: code/ }).click();
    await eventually(() => state.textContent()).toBe("The tape is at block 1 of 3");
  });

  it.skipIf(!openseFiles && !process.env.CI)("that needs BASIC gets the ROM that was given before", async () => {
    const page = await open();
    await dropFiles(page.getByRole("banner"), { "mine.rom": openseFiles.opense });
    await page.getByText("will remember mine.rom").waitFor();
    await page.reload();
    await dropFiles(page.getByRole("banner"), { "b.tap": tap(basicFile('PRINT "hello"')) });
    await eventually(() => paneOf(page, "b.tap").textContent()).toMatch(/picked rom: basic.rom/i);
    expect(await paneOf(page, "b.tap").getByRole("alert").count()).toBe(0);
  });
});
