/** `npm run fuzz`: every test file that uses fast-check, run for longer and from a new seed. See docs/limits.md. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

const root = join(import.meta.dirname, "../..");
const include = ["cores", "harness"]
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((path) => `${folder}/${path}`))
  .filter((path) => path.endsWith(".test.ts"))
  .filter((path) => /"fast-check"|describeContract/.test(readFileSync(join(root, path), "utf8")));

const env = {
  FUZZ_SCALE: process.env.FUZZ_SCALE ?? "20",
  FUZZ_SEED: process.env.FUZZ_SEED ?? String(Date.now() % 1e9),
};
console.log(`FUZZ_SEED=${env.FUZZ_SEED} FUZZ_SCALE=${env.FUZZ_SCALE}`);

export default defineConfig({ test: { root, include, env, setupFiles: "harness/fuzz/setup.ts", testTimeout: 0 } });
