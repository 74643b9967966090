import { button, goTo, shows } from "../../editor/testing/editing.ts";
import { dropFiles, eventually } from "../../testing/browser.ts";

export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const says = (page, text) => shows(page.locator(".dbg-status"), text);
export const isAt = (page, text) => shows(page.locator(".code-current"), text);
export const register = (page, label) =>
  page.locator(".readout-register", { has: page.getByText(label, { exact: true }) });

export async function cycleOf(page) {
  return Number((await page.locator(".dbg-cycle").textContent()).replace(/\D/g, ""));
}

export async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export async function debugFile(open, name, content, options?) {
  const page = await open("", options);
  await dropFiles(page.locator(".top"), { [name]: content });
  await page.locator(".pane", { hasText: name }).waitFor();
  await goTo(page, "Debug");
  await shows(page.locator(".editor-tabs"), name);
  await says(page, "At the start");
  return page;
}

/** Selects the first occurrence with the editor's own search, and types over it. */
export async function retype(page, from, to) {
  await page.locator(".cm-content").press("Control+Home");
  await page.keyboard.press("Control+f");
  await page.keyboard.type(from);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.keyboard.insertText(to);
}

export async function goToLastWrite(page) {
  await button(page, "Go to that moment").click();
  await eventually(() => page.locator(".dbg-card").count()).toBe(0);
  await says(page, "Paused");
}

/** The middle of a pixel of a display that is `width` pixels wide. */
export async function clickPixel(page, x, y, width) {
  const box = await page.locator(".dbg-glass canvas").boundingBox();
  await page.mouse.click(box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.width) / width);
}
