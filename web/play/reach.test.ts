// The game can be seen and worked: the keyboard after a click, and the layout on phones and in frames.
import { expect, it } from "vitest";
import { describeInBrowser, dropFiles, eventually } from "../testing/browser.ts";
import { buttonOf, paneOf, printedIn } from "../testing/panes.ts";

const focusIn = (page) => eventually(() => page.evaluate(() => document.activeElement.ariaLabel));
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const ECHOES_KEYS = `li $t0, 0xffff0000
wait: lw $t1, ($t0)\nbeqz $t1, wait\nlw $a0, 4($t0)\nli $v0, 11\nsyscall\nb wait`;

describeInBrowser("Reaching the game", (open) => {
  it("gives Enter and Space to the game after a click on Enlarge or in the header", async () => {
    const page = await open();
    const enlarge = buttonOf(paneOf(page, "MIPS Tetris"), "Enlarge");
    await paneOf(page, "MIPS Tetris").locator("canvas").waitFor();
    for (const button of [enlarge, buttonOf(page, "Switch between dark and light")]) {
      await button.click();
      await focusIn(page).toBe("Screen of MIPS Tetris");
      await page.keyboard.press("Enter");
      expect(await enlarge.getAttribute("aria-pressed")).toBe("true");
    }
  });

  it("takes typing on the screen of a program that waits for a line", async () => {
    const page = await open();
    await dropFiles(page.getByRole("banner"), {
      "twice.s": "li $v0, 5\nsyscall\nadd $a0, $v0, $v0\nli $v0, 1\nsyscall",
    });
    await focusIn(page).toBe("Console input");
    await paneOf(page, "twice.s").getByRole("application").click();
    await page.keyboard.type("21\n");
    await printedIn(paneOf(page, "twice.s")).toMatch(/42$/);
  });

  it("gives an embed the keyboard from any of its buttons, and shows its game large", async () => {
    const page = await open();
    const source = `${page.url()}#/embed?entry=mips-tetris`;
    await page.setContent(`<input><iframe src="${source.replace("#", "?#")}" width="560" height="520"></iframe>`);
    const frame = page.frameLocator("iframe");
    for (const name of [/left/, "Reset"]) {
      await page.locator("input").click();
      await frame.getByRole("button", { name }).click();
      await focusIn(page.frames()[1]).toBe("Screen of MIPS Tetris");
      expect(await page.evaluate(() => document.activeElement.tagName)).toBe("IFRAME");
    }
    expect((await frame.locator("canvas").boundingBox()).height).toBeGreaterThan(400);
  });

  it("fits picture and keys together on a phone on its side", async () => {
    const page = await open("", phone(740, 340));
    for (const name of ["DCPU-16 Tetris", "MIPS Tetris", "Snake"]) {
      const pane = paneOf(page, name);
      await pane.locator("canvas").waitFor();
      const [well, keys] = [await pane.locator(".well").boundingBox(), await pane.locator(".key-pad").boundingBox()];
      expect(Math.max(well.y + well.height, keys.y + keys.height) - Math.min(well.y, keys.y)).toBeLessThan(340);
      expect(well.height).toBeGreaterThan(300);
    }
  });

  it("fits the tools at 320 pixels, and has keys for the user's own program", async () => {
    const page = await open("", phone(320, 640));
    await dropFiles(page.getByRole("banner"), { "keys.s": ECHOES_KEYS });
    const pane = paneOf(page, "keys.s");
    await buttonOf(pane, "Record a test").tap();
    await buttonOf(pane, "Stop recording").waitFor();
    await pane.getByText("All keys").tap();
    await buttonOf(pane, "w").tap();
    await printedIn(pane).toMatch(/^w/);
    const overflows = (rows) => rows.map((row) => row.scrollWidth - row.clientWidth).filter((extra) => extra > 0);
    expect(await page.locator("html, .tools, .key-pad").evaluateAll(overflows)).toEqual([]);
  });
});
