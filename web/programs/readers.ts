// What needs the YAML and zod libraries. The built page has `first-screen.ts` in the place of this, until `loadTheRest`.
export { readKeptFiles, writeKeptFiles } from "../../harness/formats/kept-files.ts";
export { readKept, writeKept } from "../../harness/formats/kept-program.ts";
export { jobOf } from "../../harness/formats/saved-run.ts";
export { loadSpec, loadSpec as loadShippedSpec } from "../../harness/spec/spec.ts";
