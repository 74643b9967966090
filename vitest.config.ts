import { configDefaults, defineConfig } from "vitest/config";
import { shippedFiles } from "./bundling/first-screen.ts";
import { constantImports, testFilesWith } from "./bundling/tests.ts";

/** These change what other files would see, so each gets a process of its own. The rest share one for each core. */
const apart = testFilesWith(/\bvi\.(mock|stubGlobal)\(/);

export default defineConfig({
  plugins: [shippedFiles, constantImports],
  test: {
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    globalSetup: "harness/testing/temporary-files.ts",
    projects: [
      { extends: true, test: { name: "shared", isolate: false, exclude: [...configDefaults.exclude, ...apart] } },
      { extends: true, test: { name: "apart", include: apart } },
    ],
  },
});
