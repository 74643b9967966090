import { defineConfig } from "vite";

/** The benchmark is no part of the package, so it is built outside `dist`. */
export default defineConfig({
  logLevel: "warn",
  build: {
    ssr: true,
    outDir: "node_modules/.cache/retrobench-bench",
    target: "node20",
    rolldownOptions: {
      input: [
        "harness/benchmark/main.ts",
        "harness/benchmark/assemble-once.ts",
        "harness/benchmark/play-long.ts",
        "harness/benchmark/run-once.ts",
      ],
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
