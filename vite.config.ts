import { defineConfig } from "vitest/config";
import { firstScreen, shippedFiles } from "./bundling/first-screen.ts";
import { assembledRom, microPythonLicence, withoutBoard } from "./bundling/machines.ts";

/** By default constants become `var`s, which the CPUs' hot loops then have to look up. */
const output = { topLevelVar: false };

/** The notices of the libraries that a build has inside it. */
const license = { fileName: "third-party-licences.md" };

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
        plugins: [assembledRom, firstScreen, shippedFiles, microPythonLicence],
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
