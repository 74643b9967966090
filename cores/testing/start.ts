import { readFileSync } from "node:fs";
import { formatDiagnostic } from "../asm/diagnostics.ts";
import { resolveOptions } from "../options.ts";
import { filesFrom } from "../support/files.ts";

/** What is assembled goes through `structuredClone`, as it does when it comes from another thread. */
export function build(backend, content, { options = {}, files = {}, name = `test${backend.extensions[0]}` } = {}) {
  const resolved = resolveOptions(backend.options, options);
  const assembled = backend.assemble({ name, content, files: filesFrom(files) }, resolved);
  return backend.toProgram(structuredClone(assembled), resolved);
}

/** A machine at power-on. Throws with the diagnostics if the program does not build. */
export async function start(backend, content, { seed = 1, ...setup } = {}) {
  const program = build(backend, content, setup);
  if (!program.ok) {
    throw new Error(program.diagnostics.map((each) => formatDiagnostic(each, program.sources[each.file])).join("\n"));
  }
  return program.start({ seed, disk: filesFrom(setup.files ?? {}) });
}

/** The cases of a file with one JSON object a line. */
export function readCases(url) {
  return readFileSync(url, "utf8").trim().split("\n").map(JSON.parse);
}
