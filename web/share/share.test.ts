import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { packRun, unpackRun } from "../../harness/formats/link.ts";
import { readRun } from "../../harness/formats/saved-run.ts";
import { fixture, fixtureLink } from "../../harness/formats/testing/runs.ts";
import {
  button,
  downloaded,
  goTo,
  insertAtStart,
  notice,
  savedText,
  shows,
  source,
} from "../editor/testing/editing.ts";
import { describeInBrowser, dropFiles, eventually, seriousViolations } from "../testing/browser.ts";

const LINK = fixture("link-v1.txt").trim();
const STATE = fixture("state-v1.rbstate");

const savedState = async (page) =>
  readRun(String((await downloaded(page, () => button(page, "Save state").click())).bytes));
const follow = (page, hash) => page.evaluate((to) => location.assign(to), hash);

async function shared(page, field, start = "At this moment") {
  await button(page, "Share a link").click();
  await page.getByRole("dialog").getByRole("combobox").selectOption({ label: start });
  const text = await page.getByRole("textbox", { name: field }).inputValue();
  await page.keyboard.press("Escape");
  return text;
}

describeInBrowser("sharing", (open) => {
  test("a link opens an edited game, with its keys, at the same moment, in another browser", async () => {
    const page = await open("#/debug?entry=snake");
    await insertAtStart(page, "; mine\n");
    await button(page, "Build").click();
    await page.getByRole("button", { name: "Step into" }).click();
    await eventually(async () => (await savedState(page)).past.instructions).toBe(1);
    const sent = await savedState(page);

    const other = await open(await shared(page, "Link"));
    expect(await savedState(other)).toEqual(sent);
    expect(sent.controls.up).toEqual({ key: "9", hold: 80 });
    await other.reload();
    expect(await savedState(other)).toEqual(sent);
    expect(await savedText(other)).toMatch(/^; mine\n/);
  });

  test("a link and a save state hold the text on screen, built or not, and with errors", async () => {
    const page = await open("#/debug?entry=snake");
    await insertAtStart(page, " nonsense\n");
    expect((await savedState(page)).files.get("snake.asm")).toMatch(/^ nonsense\n/);
    await button(page, "Build").click();
    await button(page, "Share a link").click();
    await page.getByRole("dialog").getByText("starts at power-on").waitFor();
    await page.getByText("can read this file: snake.asm").waitFor();
    const other = await open(await page.getByRole("textbox", { name: "Link" }).inputValue());
    await shows(source(other), "nonsense");
    expect((await savedState(other)).files.get("snake.asm")).toMatch(/^ nonsense\n/);
  });

  test("the dialog names a link's files, and makes no link that Firefox would refuse", async () => {
    const page = await open();
    // This does not pack, and makes a link of about 1,070,000 characters.
    const noise = createHash("shake256", { outputLength: 800_000 }).update("noise").digest();
    await dropFiles(page.getByRole("banner"), { "big.s": "nop", "noise.dat": noise });
    await page.getByRole("region", { name: "big.s" }).getByRole("link", { name: "Debug" }).click();
    await button(page, "Share a link").click();
    await page.getByText("can read these 2 files: big.s, noise.dat").waitFor();
    await page.getByText("This is too much for a link").waitFor();
  });

  test("a link opens as it was sent, beside the edits that were made to it", async () => {
    const page = await open(LINK);
    expect((await savedState(page)).past).toEqual(unpackRun(fixtureLink()).past);
    await insertAtStart(page, "; mine\n");
    const edited = page.url();
    await follow(page, LINK);
    await eventually(() => source(page).textContent()).toMatch(/^; Counts/);
    await page.goto(edited);
    await shows(source(page), "; mine");
  });

  test("a save state opens wherever it is dropped, and takes no game's place", async () => {
    const page = await open("#/play");
    await dropFiles(page.getByRole("region", { name: "Snake" }), { "sum.rbstate": STATE });
    await shows(page.getByRole("log"), "4342");
    await goTo(page, "Play");
    await page.getByRole("region", { name: "Snake" }).waitFor();
    await dropFiles(page.locator(".top"), { "renamed.txt": STATE });
    await page.waitForURL(/#\/debug/);
    expect((await savedState(page)).past).toEqual(readRun(STATE).past);
  });

  test("a damaged or newer one gives a message and keeps the user's work", async () => {
    const page = await open("#/debug?entry=snake");
    await insertAtStart(page, "; mine\n");
    for (const [text, message] of [
      [STATE.slice(0, 500), "x.rbstate: This save state is damaged"],
      [STATE.replace('"version":1', '"version":2'), "from a newer Retrobench"],
    ]) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Load state").click()]);
      await chooser.setFiles({ name: "x.rbstate", mimeType: "text/plain", buffer: Buffer.from(text) });
      await shows(notice(page), message);
    }
    await follow(page, LINK.slice(0, 400));
    await shows(notice(page), "This link is damaged: its end is missing");
    await page.getByRole("region", { name: "Snake (edited)" }).waitFor();
  });

  test("a far position shows its progress, and leaves the page usable", async () => {
    const run = readRun(STATE);
    const page = await open(`#/open?run=${packRun({ ...run, past: { ...run.past, position: 1e13, end: 1e13 } })}`);
    await shows(page.getByRole("region", { name: "The machine" }), "Replaying the run: 0%");
    await insertAtStart(page, "# mine\n");
    await button(page, "Build").click();
    expect((await savedState(page)).past.position).toBe(0);
  });

  test("an embed is played by keys and by touch in a course's page", async () => {
    const page = await open("#/debug", { hasTouch: true });
    const echo =
      "next: lw $t0, 0xffff0000\nandi $t0, $t0, 1\nbeqz $t0, next\nlw $a0, 0xffff0004\nli $v0, 11\nsyscall\nj next";
    const spec = {
      version: 1,
      title: 'Echo "<b>',
      machine: "mips",
      program: "echo.s",
      controls: { left: "a", right: "d" },
    };
    await dropFiles(page.locator(".top"), { "echo.yaml": JSON.stringify(spec), "echo.s": echo });
    await page.getByRole("region", { name: spec.title }).getByRole("link", { name: "Debug" }).click();
    await page.setContent(`<h1>Week 3</h1>${await shared(page, "Embed code", "From power-on, with no input")}`);

    const frame = page.frameLocator("iframe");
    await frame.getByRole("application", { name: `Screen of ${spec.title}` }).press("ArrowLeft");
    await shows(frame.getByRole("log"), "a");
    await frame.getByRole("button", { name: "right" }).tap();
    await shows(frame.getByRole("log"), "d");
    const [viewer] = await Promise.all([page.context().waitForEvent("page"), frame.getByRole("link").click()]);
    await shows(source(viewer), "0xffff0004");
  });

  test("an embed waits at its moment, and says when its link is damaged", async () => {
    const page = await open(`#/embed?run=${packRun(readRun(STATE))}`);
    await shows(page.getByRole("log"), "4342");
    await button(page, "Play").waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    await follow(page, "#/embed?run=1.abc.12345678");
    await shows(page.getByRole("alert"), "This link is damaged");
  });
});
