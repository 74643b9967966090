import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { DIST, projectFile, ROOT } from "./testing/command.ts";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

it.each(PAGES)("%s links only to files that exist", (page) => {
  const links = Array.from(projectFile(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, link]) => link);
  expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
});

it("the README lists every page", () => {
  expect(PAGES.slice(1).filter((page) => !projectFile("README.md").includes(`(${page})`))).toEqual([]);
});

it("the library's example prints what its comments say", () => {
  const [, example] = /```js\n(.*?)```/s.exec(projectFile("docs/library.md"));
  const script = example.replace('"retrobench"', JSON.stringify(pathToFileURL(join(DIST, "node/index.js"))));
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8", env: {} });
  expect(stdout.trim().split("\n")).toEqual(Array.from(example.matchAll(/; \/\/ (.*)/g), ([, printed]) => printed));
});
