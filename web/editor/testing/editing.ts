import { readFileSync } from "node:fs";
import { eventually } from "../../testing/browser.ts";

export const source = (page) => page.locator(".cm-content");
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const notice = (page) => page.locator(".notices");

/** The lines that are drawn, which is all of a short file. */
export const textOf = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

export const shows = (locator, text) => eventually(() => locator.allTextContents().then(String)).toContain(text);

export async function command(page, name) {
  await button(page, "File").click();
  await page.locator(".editor-menu").getByRole("button", { name }).click();
}

export async function replaceText(page, text) {
  await source(page).press("Control+a");
  await page.keyboard.insertText(text);
}

export async function insertAtStart(page, text) {
  await source(page).press("Control+Home");
  await page.keyboard.insertText(text);
}

export async function newProgram(page, machine, text?) {
  await command(page, "New program");
  await page.getByRole("dialog").getByRole("button", { name: machine }).click();
  await shows(page.locator(".editor-tabs"), "untitled");
  if (text !== undefined) await replaceText(page, text);
}

export async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The whole of the file that is shown, however long. */
export async function savedText(page) {
  return String((await downloaded(page, () => source(page).press("Control+s"))).bytes);
}

export const storedText = (page) => page.evaluate(() => Object.values(localStorage).join());

export function goTo(page, view) {
  return page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: view }).click();
}
