import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { folderWith, projectFile, ROOT } from "./testing/command.ts";

const SETTINGS = [".ci", ".gitignore", "biome.json", "tsconfig.json", "tsconfig.node.json", "tsconfig.web.json"];

const importsOf = (path) => [
  `import { value } from "${path}"; export const a = value;`,
  `import type { Type } from "${path}"; export type A = Type;`,
  `import "${path}";`,
  `export * from "${path}";`,
  `export const a = import("${path}");`,
];
const uses = (...expressions) => expressions.map((each) => `export const a = ${each};`);
const NODE = [
  'export { readFileSync } from "node:fs";',
  'export { readFileSync } from "fs";',
  'export type { Stats } from "node:fs";',
  ...uses('import("node:fs")', "process.argv", "Buffer.alloc(1)"),
];
const DOM = [...uses("document.title", "window.name", "localStorage.length"), "export type A = HTMLElement;"];
const CHANCE = uses("Math.random()", "Date.now()", "new Date()", "performance.now()", "globalThis.Date.now()");

/** Lines of code, by the folder that they are put in. `novel` is a view that no rule has heard of. */
const REFUSED = {
  cores: [...importsOf("../harness/target.ts"), ...importsOf("../web/ui/target.ts")],
  "cores/z80": [...NODE, ...DOM, ...CHANCE, ...importsOf("../../harness/target.ts")],
  "harness/spec": [...NODE, ...DOM, ...importsOf("../../web/ui/target.ts")],
  "harness/cli": [...DOM, ...importsOf("../../web/ui/target.ts")],
  harness: ['export type A = import("../web/ui/target.ts").Type;'],
  web: importsOf("./novel/target.ts"),
  "web/play": [...NODE, ...importsOf("../debug/target.ts"), ...importsOf("../novel/target.ts")],
  "web/novel": importsOf("../debug/target.ts"),
  "web/novel/inner": importsOf("../../debug/target.ts"),
  "web/panels": importsOf("../debug/target.ts"),
  "web/shell": importsOf("../debug/target.ts"),
};
const ALLOWED = {
  "cores/z80": uses("Math.floor(1.5)", "new TextDecoder()"),
  "harness/cli": [NODE[0], ...uses("process.argv", "Date.now()")],
  "web/novel": [...DOM, ...["./target.ts", "../ui/target.ts", "../../harness/target.ts"].flatMap(importsOf)],
  "web/novel/inner": ["../target.ts", "../../ui/target.ts"].flatMap(importsOf),
};

const filesOf = (cases, name) =>
  Object.entries(cases).flatMap(([folder, lines]) => lines.map((line, at) => [`${folder}/${name}-${at}.ts`, line]));

const sourcesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
    .map((name) => join(folder, name));

test("lint or the type check refuses each breach of the layers, and nothing else", () => {
  const [refused, allowed] = [filesOf(REFUSED, "refused"), filesOf(ALLOWED, "allowed")];
  const targets = ["harness", "web/ui", "web/debug", "web/novel"].map((folder) => [
    `${folder}/target.ts`,
    "export const value = 1; export type Type = number;",
  ]);
  const cwd = realpathSync(folderWith(Object.fromEntries([...refused, ...allowed, ...targets])));
  const env = { ...process.env, PATH: join(ROOT, "node_modules/.bin") + delimiter + process.env.PATH };
  const run = (command) => spawnSync(command, { cwd, env, shell: true, encoding: "utf8" }).stdout;
  const { lint, typecheck } = JSON.parse(projectFile("package.json")).scripts;

  for (const name of SETTINGS) cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  const lintOnly = "--formatter-enabled=false --assist-enabled=false --diagnostic-level=error --max-diagnostics=none";
  const linted = run(`${lint} ${lintOnly} --reporter=github`);
  // Types are checked with the real source: a library that it imports could bring Node's types into every file.
  // Only its imports matter here, so its own types are not checked again.
  for (const path of ["cores", "harness", "web"].flatMap(sourcesIn)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), `// @ts-nocheck\n${projectFile(path)}`);
  }
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  const output = [linted, ...typecheck.split("&&").map(run)].join("\n");
  const blamed = new Set(
    Array.from(output.matchAll(/(?:^|file=)([^,(\n]+\.ts)[(,]/gm), ([, path]) => resolve(cwd, path)),
  );
  expect(refused.filter(([path]) => !blamed.has(join(cwd, path)))).toEqual([]);
  expect(allowed.filter(([path]) => blamed.has(join(cwd, path)))).toEqual([]);
});
