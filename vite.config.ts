import { defineConfig } from "vitest/config";

/** By default constants become `var`s, which the CPUs' hot loops then have to look up. */
const output = { topLevelVar: false };

/** `vite build --ssr` builds the library and the command; plain `vite build` builds the viewer. */
export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        build: {
          outDir: "dist/node",
          target: "node20",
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
        server: { host: "127.0.0.1" },
        build: { outDir: "../dist/web", emptyOutDir: true, chunkSizeWarningLimit: 1500, rolldownOptions: { output } },
        test: { root: ".", testTimeout: 120_000, hookTimeout: 120_000 },
      },
);
