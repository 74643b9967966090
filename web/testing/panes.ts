import { eventually } from "./browser.ts";

export const paneOf = (page, name) => page.getByRole("region", { name, exact: true });
export const buttonOf = (within, name) => within.getByRole("button", { name, exact: true });
export const printedIn = (pane) => eventually(() => pane.getByRole("log").textContent());

/** Runs in the page. For each screen, how many colours it shows. */
export function coloursOnScreens() {
  return Array.from(document.querySelectorAll(".screen canvas"), (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
}

/** Waits until there are so many screens, and none is blank. */
export async function expectPictures(page, count) {
  const shown = async () => (await page.evaluate(coloursOnScreens)).map((colours) => colours > 1);
  await eventually(shown).toEqual(Array(count).fill(true));
}
