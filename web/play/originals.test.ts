import { expect, it } from "vitest";
import { gameWithOriginal, printing, webServer } from "../../harness/testing/web-server.ts";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";
import { buttonOf, paneOf, printedIn } from "../testing/panes.ts";

describeInBrowser("The originals", (open) => {
  async function openGame(files) {
    const { url, asked } = await webServer(files);
    const page = await open();
    await dropFiles(page.getByRole("banner"), { "game.yaml": gameWithOriginal(`${url}/theirs.s`) });
    await buttonOf(paneOf(page, "Ours"), "Play the original").click();
    await page.getByRole("dialog").getByText(`${url}/theirs.s`).waitFor();
    expect(asked).toEqual([]);
    await buttonOf(page, "Fetch and run").click();
    return { page, asked };
  }

  it("fetches on the click, keeps the file, and switches between the two", async () => {
    const { page, asked } = await openGame({ "/theirs.s": printing("t") });
    await printedIn(paneOf(page, "theirs.s")).toBe("t");
    await page.getByText("This is the original: Ada's game.").waitFor();
    await buttonOf(page, "Back to Ours").click();
    await printedIn(paneOf(page, "Ours")).toBe("o");
    await page.reload();
    await buttonOf(paneOf(page, "Ours"), "Play the original").click();
    await printedIn(paneOf(page, "theirs.s")).toBe("t");
    expect(asked).toEqual(["/theirs.s"]);
  });

  it("says why a fetch failed, and takes a copy instead", async () => {
    const files = { "/theirs.s": printing("x") };
    const { page } = await openGame(files);
    const problem = () => eventually(() => page.getByRole("dialog").getByRole("alert").textContent());
    await problem().toContain("has changed");
    files["/theirs.s"] = (response) => response.destroy();
    await buttonOf(page, "Try again").click();
    await problem().toContain("There may be no network");
    expect(await seriousViolations(page)).toEqual([]);
    await dropFiles(page.getByText("drop it here"), { "saved.txt": printing("t") });
    await page.getByText("This is the original: Ada's game.").waitFor();
  });

  it("takes Snake's listing as a paste, with a web page's spaces", async () => {
    const page = await open();
    await buttonOf(paneOf(page, "Snake"), "Play the original").click();
    expect(await page.getByRole("link", { name: "Open the article" }).getAttribute("href")).toContain("353206");
    await page.getByLabel("Source").fill("\u00a0\u00a0ld\u00a0a,2\n\u00a0out (254),a\n\u00a0halt");
    await buttonOf(page, "Run").click();
    await paneOf(page, "original-snake.asm").getByText("5 bytes").waitFor();
    await buttonOf(page, "Back to Snake").click();
    await buttonOf(paneOf(page, "Snake"), "Play the original").click();
    await page.getByText("You pasted this as the original").waitFor();
  });

  it("runs a paste on any pane, and keeps each", async () => {
    const page = await open("", { permissions: ["clipboard-write"] });
    await paneOf(page, "DCPU-16 Tetris").getByRole("application").click();
    await page.evaluate((text) => navigator.clipboard.writeText(text), printing("a"));
    await page.keyboard.press("Control+V");
    await printedIn(paneOf(page, "pasted.s")).toBe("a");
    await buttonOf(paneOf(page, "pasted.s"), "Paste source").click();
    await page.getByLabel("Source").fill(printing("b"));
    await buttonOf(page, "Run").click();
    await printedIn(paneOf(page, "pasted-2.s")).toBe("b");
    await buttonOf(page, "Your programs").click();
    await page.getByRole("dialog").getByText("pasted.s").waitFor();
  });

  it("opens any address after asking", async () => {
    const { url, asked } = await webServer({ "/lab/a.s": printing("a") });
    const page = await open(`#/open?url=${url}/lab/a.s`);
    await page.getByText(`${url}/lab/a.s`).waitFor();
    expect(asked).toEqual([]);
    await buttonOf(page, "Fetch and run").click();
    await printedIn(paneOf(page, "a.s")).toBe("a");
    await page.reload();
    await printedIn(paneOf(page, "a.s")).toBe("a");
    await page.evaluate(() => location.assign("#/open?url=a.s"));
    await page.getByText("is not a web address").waitFor();
  });
});
