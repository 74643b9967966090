import { readFileSync } from "node:fs";
import { type Plugin, runnerImport } from "vite";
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
      const base64 = Buffer.from(module.assembleRom()).toString("base64");
      return `export const assembleRom = () => Uint8Array.from(atob("${base64}"), (byte) => byte.charCodeAt(0));`;
    },
  },
};

/** The worker only assembles, so it needs no second copy of the board's interpreter. */
const withoutBoard: Plugin = {
  name: "without-board",
  load: { filter: { id: /\/cores\/micropython\/machine\.ts$/ }, handler: () => "export {};" },
};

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
        plugins: [assembledRom, microPythonLicence],
        worker: { format: "es", plugins: () => [assembledRom, withoutBoard], rolldownOptions: { output } },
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
