// A short pass of every view in Firefox, by WebDriver BiDi. The other browser tests use Chromium.
import { launch } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { findProgram } from "../../harness/benchmark/host.ts";
import { printing, webServer } from "../../harness/testing/web-server.ts";
import { eventually } from "../testing/browser.ts";
import { expectPictures } from "../testing/panes.ts";
import { startSite } from "../testing/tabs.ts";

const executablePath = process.env.RETROBENCH_FIREFOX ?? findProgram("firefox-esr", "firefox");

/** It looks up no name, so it can reach only the test's own servers. Its background services are off too. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "browser.region.network.url": "",
  "browser.newtabpage.enabled": false,
  "app.normandy.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

describe.skipIf(!executablePath && !process.env.CI)("Firefox", () => {
  let browser;
  let site;
  let page;
  const errors = [];
  beforeAll(async () => {
    const env = { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
    site = await startSite();
    browser = await launch({ browser: "firefox", executablePath, env, extraPrefsFirefox: OFFLINE, timeout: 100_000 });
    page = await browser.newPage();
    page.on("pageerror", (error) => errors.push(error.message));
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(site.url, { timeout: 100_000 });
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  const go = (address) => page.evaluate((hash) => location.assign(hash), address);
  const text = () => eventually(() => page.evaluate(() => document.body.textContent));
  const click = (selector) => page.locator(selector).setTimeout(60_000).click();

  it("plays the games, and the board", async () => {
    await expectPictures(page, 3);
    await click('[aria-label="ESP32 Tetris"] button');
    await expectPictures(page, 4);
  });

  it("debugs", async () => {
    await go("#/debug?entry=snake");
    await text().toContain("Snake for the ZX Spectrum");
    await click("button::-p-text(Run)");
    await expectPictures(page, 1);
  });

  it("tests", async () => {
    await go("#/tests?entry=mips-tetris");
    await text().toMatch(/[1-9]\d* passed, 0 failed/);
  });

  it("compares", async () => {
    await go("#/compare");
    await text().toMatch(/Cycles[\s\S]*\d/i);
  });

  it("teaches", async () => {
    await go("#/learn?lesson=pipelines");
    await eventually(() => page.$$eval(".cm-content", (editors) => editors.length)).toBeGreaterThan(0);
  });

  it("embeds", async () => {
    await go("#/embed?entry=snake");
    await text().toContain("Open in Retrobench");
    await expectPictures(page, 1);
  });

  it("opens an address, and keeps the program", async () => {
    const { url } = await webServer({ "/fox.s": printing("F") });
    await go(`#/open?url=${url}/fox.s`);
    await click("button::-p-text(Fetch and run)");
    await text().toContain("The program has ended");
    await page.reload();
    await eventually(() => page.$$eval("[role=log]", (logs) => logs.map((log) => log.textContent))).toEqual(["F"]);
  });

  it("opens every view in the menu", async () => {
    const addresses = await page.$$eval(".top nav a", (links) => links.map((link) => link.hash));
    expect(addresses.length).toBeGreaterThanOrEqual(5);
    for (const address of addresses) {
      await go(address);
      await page.waitForSelector(`.top nav a[href="${address}"][aria-current]`);
      await page.waitForSelector("main > div");
      await text().not.toContain("This view has stopped");
    }
  });
});
