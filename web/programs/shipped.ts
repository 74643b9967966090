import type { Content } from "../../cores/support/files.ts";
import { fromBase64 } from "../../harness/formats/base64.ts";

const texts = import.meta.glob<string>(["../../specs/*.yaml", "../../games/*/*.{s,asm,dasm16,py}"], {
  query: "?raw",
  import: "default",
  eager: true,
});
const pictures = import.meta.glob<string>("../../specs/**/*.png", { query: "?inline", import: "default", eager: true });

/** The specs and games that are built into the page, by their paths in the project. */
export const SHIPPED_FILES: ReadonlyMap<string, Content> = new Map(
  [
    ...Object.entries(texts),
    ...Object.entries(pictures).map(([path, url]) => [path, fromBase64(url.split(",")[1])] as const),
  ].map(([path, content]) => [path.replace("../../", ""), content]),
);

/** Paths by name. */
export const SHIPPED_SPECS: ReadonlyMap<string, string> = new Map(
  [...SHIPPED_FILES.keys()]
    .filter((path) => path.endsWith(".yaml"))
    .map((path) => [path.slice("specs/".length, -".yaml".length), path]),
);
