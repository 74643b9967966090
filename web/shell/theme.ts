import { shelves } from "../storage.ts";

export function restoreTheme(): void {
  document.documentElement.dataset.theme = shelves.theme.read() ?? "";
}

export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  shelves.theme.write("", dataset.theme);
}
