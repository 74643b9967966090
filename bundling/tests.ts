import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const ROOT = join(import.meta.dirname, "..");

/** The test files whose text matches, as paths from the project's root. */
export function testFilesWith(pattern: RegExp): string[] {
  return ["cores", "harness", "web"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((path) => `${folder}/${path}`))
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".test.ts") && pattern.test(readFileSync(join(ROOT, path), "utf8")));
}

/**
 * Vitest turns each use of an imported name into a call of a getter, which makes the CPUs several times slower than they
 * are when built. This reads each name once. That is the same, because these folders have no `export let` and no cycle.
 */
export const constantImports: Plugin = {
  name: "constant-imports",
  enforce: "post",
  transform: {
    filter: { id: { include: /\/(cores|harness)\/.*\.ts$/, exclude: /\.test\.ts$/ } },
    handler(source) {
      const code = source.replace(
        /^import (\{.*\}) from ("\..*");$/gm,
        (_, names: string, path: string, at: number) => {
          return `import * as module${at} from ${path}; const ${names.replaceAll(" as ", ": ")} = module${at};`;
        },
      );
      // Every line stays where it was.
      return { code, map: null };
    },
  },
};
