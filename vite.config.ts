import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { normalizePath, type Plugin, runnerImport } from "vite";
import { defineConfig } from "vitest/config";

/** By default constants become `var`s, which the CPUs' hot loops then have to look up. */
const output = { topLevelVar: false };

/** Assembling the Spectrum's ROM takes longer than the rest of the command's start-up, so it is done here. */
const assembledRom: Plugin = {
  name: "assembled-rom",
  apply: "build",
  load: {
    filter: { id: /\/cores\/spectrum\/rom\/assemble-rom\.ts$/ },
    async handler(id) {
      const { module } = await runnerImport<{ assembleRom(): Uint8Array }>(id);
      return `export const assembleRom = () => ${bytesAsCode(module.assembleRom())};`;
    },
  },
};

/** Only the worker that grades runs programs, so no other needs a copy of the board's interpreter. */
function withoutBoard(): Plugin {
  let grades = false;
  return {
    name: "without-board",
    buildStart({ input }) {
      grades = JSON.stringify(input).includes("grade-worker");
    },
    load: { filter: { id: /\/cores\/micropython\/machine\.ts$/ }, handler: () => (grades ? null : "export {};") },
  };
}

/** The viewer's first screen. Their machines are those of `web/programs/page-registry.ts`. */
const FIRST_GAMES = ["dcpu-tetris", "mips-tetris", "snake"];

const pageRegistry: Plugin = {
  name: "page-registry",
  // The benchmark builds a page of its own, which runs every machine.
  apply: ({ root }, { command }) => command === "build" && root === "web",
  enforce: "pre",
  resolveId: {
    filter: { id: /\/cores\/registry\.ts$/ },
    handler(_, importer) {
      const replacement = normalizePath(join(import.meta.dirname, "web/programs/page-registry.ts"));
      return importer === replacement ? null : replacement;
    },
  },
};

/**
 * The viewer's copy of `specs/` and `games/`. The module `shipped:first` has the first games with the folders of their
 * programs, and a list of all games: the specs that have controls and extend no other. `shipped:rest` has all else.
 */
const shippedFiles: Plugin = {
  name: "shipped-files",
  resolveId: { filter: { id: /^shipped:/ }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: /shipped:(first|rest)$/ },
    handler(id) {
      const inProject = (path: string): string => join(import.meta.dirname, path);
      const paths = ["specs", "games"]
        .flatMap((top) => readdirSync(inProject(top), { recursive: true }).map((path) => `${top}/${path}`))
        .map((path) => path.replaceAll("\\", "/"))
        .filter((path) => statSync(inProject(path)).isFile() && path !== "specs/schema.json" && !path.includes("/."))
        .sort();
      const valueIn = (path: string, key: string): string | undefined =>
        new RegExp(`^${key}: *(.*)$`, "m").exec(readFileSync(inProject(path), "utf8"))?.[1];
      const specs = FIRST_GAMES.map((name) => `specs/${name}.yaml`);
      const games = [...new Set([...specs, ...paths.filter((path) => /^specs\/[^/]+\.yaml$/.test(path))])]
        .filter((path) => valueIn(path, "controls") !== undefined && valueIn(path, "extends") === undefined)
        .map((path) => ({
          name: posix.basename(path, ".yaml"),
          title: valueIn(path, "title"),
          first: specs.includes(path),
        }));
      const programs = specs.flatMap((path) => valueIn(path, "program") ?? []);
      const folders = programs.map((program) => posix.join("specs", posix.dirname(program), "/"));
      const isFirst = (path: string): boolean => specs.includes(path) || folders.some((each) => path.startsWith(each));
      const items = paths
        .filter((path) => isFirst(path) === id.endsWith("first"))
        .map((path) => {
          this.addWatchFile(inProject(path));
          const bytes = readFileSync(inProject(path));
          const content = isUtf8(bytes) && !bytes.includes(0) ? JSON.stringify(String(bytes)) : bytesAsCode(bytes);
          return `[${JSON.stringify(path)}, ${content}]`;
        });
      return `export default [${items.join(",")}]; export const GAMES = ${JSON.stringify(games)};`;
    },
  },
};

function bytesAsCode(bytes: Uint8Array): string {
  return `Uint8Array.from(atob("${Buffer.from(bytes).toString("base64")}"), (byte) => byte.charCodeAt(0))`;
}

/** The notices of the libraries that a build has inside it. */
const license = { fileName: "third-party-licences.md" };

/** The board's firmware is made from MicroPython by a step of our own, so Vite does not know that it is there. */
const microPythonLicence: Plugin = {
  name: "micropython-licence",
  generateBundle() {
    const source = readFileSync(new URL("cores/micropython/MICROPYTHON-LICENSE.txt", import.meta.url));
    this.emitFile({ type: "asset", fileName: "MICROPYTHON-LICENSE.txt", source });
  },
};

/** `vite build --ssr` builds the library and the command; plain `vite build` builds the viewer. */
export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        plugins: [assembledRom],
        // Every command needs these two, and Node would spend a sixth of our start-up on finding and loading them.
        ssr: { noExternal: ["commander", "fflate"] },
        // Its edition for Node differs only in starting threads, which we never ask of it.
        resolve: { alias: { fflate: "fflate/browser" } },
        build: {
          outDir: "dist/node",
          target: "node20",
          license,
          rolldownOptions: {
            input: { index: "harness/index.ts", cli: "harness/cli/main.ts", worker: "harness/cli/worker.ts" },
            // One flat folder, so that any chunk finds worker.js beside it.
            output: { ...output, chunkFileNames: "[name]-[hash].js" },
          },
        },
      }
    : {
        root: "web",
        base: "./",
        plugins: [assembledRom, pageRegistry, shippedFiles, microPythonLicence],
        worker: { format: "es", plugins: () => [assembledRom, withoutBoard()], rolldownOptions: { output } },
        server: { host: "127.0.0.1" },
        build: {
          outDir: "../dist/web",
          emptyOutDir: true,
          license,
          chunkSizeWarningLimit: 1500,
          rolldownOptions: { output },
        },
        test: { root: ".", maxWorkers: "100%", testTimeout: 120_000, hookTimeout: 120_000 },
      },
);
