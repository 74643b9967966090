import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { CLI, DIST, folderWith, projectFile, ROOT, serve } from "./testing/command.ts";
import { blocksOf, changeFile, exampleFolder } from "./testing/guides.ts";

const pagesIn = (folder) => readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(".md"));
const GUIDES = pagesIn("docs/guides");
const MANUAL = [...pagesIn("docs").map((name) => `docs/${name}`), ...GUIDES.map((name) => `docs/guides/${name}`)];
const PAGES = ["README.md", ...MANUAL];

const proseOf = (page) => projectFile(page).replace(/^(```+).*?^\1$/gms, "");

function linksOf(page) {
  return Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, path, anchor]) => ({
    file: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));
}

/** As GitHub makes them from the headings. */
function anchorsOf(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

it.each(PAGES)("%s links only to files and headings that exist", (page) => {
  const exists = ({ file, anchor }) => existsSync(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
  expect(linksOf(page).filter((link) => !exists(link))).toEqual([]);
});

it("the index lists every page, the README every guide, and some page every picture", () => {
  const missing = (files, pages) => {
    const linked = pages.flatMap(linksOf).map(({ file }) => file);
    return files.filter((file) => !linked.includes(file));
  };
  expect(missing(MANUAL, ["docs/README.md"])).toEqual(["docs/README.md"]);
  expect(
    missing(
      GUIDES.map((name) => `docs/guides/${name}`),
      ["README.md"],
    ),
  ).toEqual([]);
  expect(
    missing(
      readdirSync(join(ROOT, "docs/pictures")).map((name) => `docs/pictures/${name}`),
      PAGES,
    ),
  ).toEqual([]);
});

it.each(["library", "debugger"])("the script in %s.md prints what its comments say", (page) => {
  const [, example] = /```js\n(.*?)```/s.exec(projectFile(`docs/${page}.md`));
  const script = example.replace('"retrobench"', JSON.stringify(pathToFileURL(join(DIST, "node/index.js"))));
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8", env: {} });
  expect(stdout.trim().split("\n")).toEqual(Array.from(example.matchAll(/; \/\/ (.*)/g), ([, printed]) => printed));
});

/** Runs a line of a guide. Both of its streams go to one file, so that they mix as they do on a terminal. */
async function runCommand(line, cwd) {
  expect(line, "sh, cmd.exe and PowerShell must read it alike").toMatch(/^([\w ./-]|"[\w ,-]+")+$/);
  const typed = line === "npm start" ? JSON.parse(projectFile("package.json")).scripts.start : line;
  const words = typed.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  if (words[0] === "cd") return { status: 0 };
  if (words[2] === "serve") {
    const args = words.slice(3).filter((word) => word !== "--open");
    return { status: (await fetch(await serve(args, { cwd }))).ok ? 0 : 1 };
  }
  const [program, ...args] = line.startsWith("npx retrobench ") ? [process.execPath, CLI, ...words.slice(2)] : words;
  const log = join(folderWith(), "output");
  const stream = openSync(log, "w");
  const { status, error } = spawnSync(program, args, { cwd, stdio: ["ignore", stream, stream] });
  closeSync(stream);
  return { status, output: readFileSync(log, "utf8"), isMissing: error?.code === "ENOENT" };
}

/** A guide shows whole lines of the output, in order. "..." stands for lines that it leaves out. */
function expectShown(output, shown) {
  let rest = `\n${output}\n`;
  for (const part of shown.split("...\n")) {
    expect(rest).toContain(`\n${part}`);
    rest = rest.slice(rest.indexOf(`\n${part}`) + part.length);
  }
}

it.for(GUIDES)("a reader who follows %s sees what it shows", async (guide, { skip }) => {
  const folder = exampleFolder(guide);
  const blocks = blocksOf(guide);
  for (const [index, block] of blocks.entries()) {
    if (block.file) changeFile(folder, block);
    else if (block.language === "text") expect(blocks[index - 1].language).toBe("sh");
    else {
      expect(block.language).toBe("sh");
      const lines = block.text.trim().split("\n");
      for (const line of lines) {
        const { status, output, isMissing } = await runCommand(line, folder);
        skip(isMissing === true && !process.env.CI, `the rest needs a tool for: ${line}`);
        if (line === lines.at(-1) && blocks[index + 1]?.language === "text")
          expectShown(output, blocks[index + 1].text);
        else expect(status, `${line}\n${output}`).toBe(0);
      }
    }
  }
  // The students of one guide get the spec that the teacher of another hands out.
  if (guide !== "run-a-course.md") return;
  const handedOut = parse(readFileSync(join(folder, "lab1.yaml"), "utf8"));
  expect(handedOut).toEqual(parse(projectFile("docs/guides/examples/coursework/lab1.yaml")));
});
