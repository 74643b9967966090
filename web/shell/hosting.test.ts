// The viewer on other people's servers and graphics cards.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { DIST } from "../../harness/testing/command.ts";
import { printing, webServer } from "../../harness/testing/web-server.ts";
import { describeInBrowser, dropFiles, eventually } from "../testing/browser.ts";
import { buttonOf, expectPictures, paneOf, printedIn } from "../testing/panes.ts";
import { startSite } from "../testing/tabs.ts";

/** Long enough to be translated to WebAssembly, where that is allowed. */
const HOT_LOOP = `li $t0, 3000000\nloop: addiu $t0, $t0, -1\nbnez $t0, loop\n${printing("h")}`;
const policy = (scripts) =>
  `default-src 'self'; script-src ${scripts}; style-src 'self' 'unsafe-inline'; img-src 'self' data:`;

async function siteWith(options) {
  const { url, close } = await startSite(options);
  onTestFinished(close);
  return url;
}

/** Runs in the page. The software renderer passes for a graphics card, and each context is noted. */
function pretendGpu() {
  const { getParameter } = WebGLRenderingContext.prototype;
  WebGLRenderingContext.prototype.getParameter = function (name) {
    const value = getParameter.call(this, name);
    return typeof value === "string" ? value.replace(/swiftshader|llvmpipe|software/gi, "Card") : value;
  };
  const { getContext } = HTMLCanvasElement.prototype;
  window.contexts = new Set();
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (kind.startsWith("webgl")) window.contexts.add(context);
    return context;
  };
}

describeInBrowser("Hosting", (open) => {
  it.each([
    ["'self'", (page) => page.getByText("its script-src must allow 'wasm-unsafe-eval'").waitFor()],
    ["'self' 'wasm-unsafe-eval'", (page) => expectPictures(page, 4)],
  ])("works under script-src %s", async (scripts, expectBoard) => {
    const page = await open(await siteWith({ "Content-Security-Policy": policy(scripts) }));
    await expectPictures(page, 3);
    await buttonOf(paneOf(page, "ESP32 Tetris"), "Switch on").click();
    await expectBoard(page);
    await dropFiles(page.getByRole("banner"), { "hot.s": HOT_LOOP });
    await paneOf(page, "hot.s").getByLabel("Speed").selectOption("Top speed");
    await printedIn(paneOf(page, "hot.s")).toBe("h");
    await page.getByRole("link", { name: "Debug" }).first().click();
    await page.locator(".cm-content").getByText("3000000").waitFor();
  });

  it("says why it cannot start from a file", async () => {
    const page = await open(pathToFileURL(join(DIST, "web/index.html")).href);
    await page.getByText("does not run it from a file").waitFor();
  });

  it.each([
    [{}, (frame) => frame.getByText("It is in a sandboxed frame").waitFor()],
    [{ "Access-Control-Allow-Origin": "*" }, (frame) => expectPictures(frame, 1)],
  ])("works in a sandboxed frame, or says why not, with the headers %j", async (headers, expectOutcome) => {
    const source = `${await siteWith(headers)}#/embed?entry=mips-tetris`;
    const html = `<!doctype html><iframe sandbox="allow-scripts" src="${source}" width="560" height="600"></iframe>`;
    const page = await open((await webServer({ "/": html })).url);
    await expectOutcome(page.frames()[1]);
  });

  it("draws 18 panes with one WebGL context under a strict policy, and goes on when that is lost", async () => {
    const url = await siteWith({ "Content-Security-Policy": policy("'self'") });
    // WebGL in software is slow, and a small window keeps the pictures small.
    const page = await open(url, { plain: true, viewport: { width: 390, height: 600 } });
    await page.addInitScript(pretendGpu);
    await page.reload();
    const programs = Array.from({ length: 15 }, (_, index) => [`${index}.s`, printing("x")]);
    await dropFiles(page.getByRole("banner"), Object.fromEntries(programs));
    await expectPictures(page, 18);
    // PixiJS has a context of its own, in which it tries the shaders.
    expect(await page.evaluate(() => [...window.contexts].filter((each) => !each.isContextLost()).length)).toBeOneOf([
      1, 2,
    ]);
    await page.evaluate(() => {
      for (const each of window.contexts) each.getExtension("WEBGL_lose_context")?.loseContext();
    });
    const picture = () =>
      paneOf(page, "MIPS Tetris")
        .locator("canvas")
        .evaluate((canvas) => canvas.toDataURL());
    await eventually(picture).not.toBe(await picture());
    await expectPictures(page, 18);
  });
});
