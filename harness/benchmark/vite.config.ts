import { defineConfig } from "vite";

/** The benchmark is no part of the package, so it is built outside `dist`. */
export default defineConfig({
  logLevel: "warn",
  build: {
    ssr: true,
    outDir: "node_modules/.cache/retrobench-bench",
    target: "node20",
    rolldownOptions: {
      input: ["main", "assemble-once", "play-long", "random-keys", "run-once"].map(
        (name) => `harness/benchmark/${name}.ts`,
      ),
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
