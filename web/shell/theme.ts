/** The format's version is in the key. */
const STORAGE_KEY = "retrobench.theme.v1";

export function restoreTheme(): void {
  try {
    document.documentElement.dataset.theme = localStorage.getItem(STORAGE_KEY) ?? "";
  } catch {
    // Storage may be forbidden, as in a sandboxed frame. The system's theme then holds.
  }
}

export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  try {
    localStorage.setItem(STORAGE_KEY, dataset.theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
