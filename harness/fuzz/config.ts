/** `npm run fuzz`: every test file that uses fast-check, run for longer and from a new seed. See docs/limits.md. */
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { constantImports, testFilesWith } from "../../bundling/tests.ts";

const root = join(import.meta.dirname, "../..");
const include = testFilesWith(/"fast-check"|describeContract/);

const env = {
  FUZZ_SCALE: process.env.FUZZ_SCALE ?? "20",
  FUZZ_SEED: process.env.FUZZ_SEED ?? String(Date.now() % 1e9),
};
console.log(`FUZZ_SEED=${env.FUZZ_SEED} FUZZ_SCALE=${env.FUZZ_SCALE}`);

export default defineConfig({
  plugins: [constantImports],
  test: {
    root,
    include,
    env,
    globalSetup: "harness/testing/global-setup.ts",
    setupFiles: "harness/fuzz/setup.ts",
    testTimeout: 0,
  },
});
