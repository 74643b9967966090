import { DEFAULT_SWITCHES } from "../../../mars/assembler/testing/recorded.ts";
import { filesFrom } from "../../../support/files.ts";
import { assembleRiscv } from "../assemble.ts";

export function inputOf(content, files = {}) {
  return { name: "main.s", content, files: filesFrom(files) };
}

export function assemble(content, dialect = "rars", files = {}, settings = {}) {
  return assembleRiscv(inputOf(content, files), { ...DEFAULT_SWITCHES, dialect, ...settings });
}

export function said({ diagnostics }) {
  return diagnostics.map(({ severity, message, hint }) => `${severity}: ${message}; ${hint}`);
}
