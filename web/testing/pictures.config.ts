import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { root: join(import.meta.dirname, "../.."), include: ["web/testing/pictures.ts"], testTimeout: 240_000 },
});
