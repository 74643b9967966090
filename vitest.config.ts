import { configDefaults, defineConfig } from "vitest/config";
import { shippedFiles } from "./bundling/first-screen.ts";
import { constantImports, testFilesWith } from "./bundling/tests.ts";

/** These change what other files would see, so each gets a process of its own. The rest share one for each core. */
const apart = testFilesWith(/\bvi\.(mock|stubGlobal)\(/);

/** Every core is busy, so V8's background work is not free, and most code in a test runs too briefly to repay optimising. */
const V8_FLAGS = [
  "--min-semi-space-size=64",
  "--max-semi-space-size=64",
  "--no-flush-bytecode",
  "--single-threaded-gc",
  "--initial-old-space-size=1000",
  "--wasm-tiering-budget=30000000",
];
// Later versions of V8 have no such flag, and Node refuses to start with it.
if (process.versions.node.startsWith("20.")) V8_FLAGS.push("--interrupt-budget=600000");

export default defineConfig({
  plugins: [shippedFiles, constantImports],
  test: {
    maxWorkers: "100%",
    execArgv: V8_FLAGS,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    globalSetup: "harness/testing/global-setup.ts",
    projects: [
      { extends: true, test: { name: "shared", isolate: false, exclude: [...configDefaults.exclude, ...apart] } },
      { extends: true, test: { name: "apart", include: apart } },
    ],
  },
});
