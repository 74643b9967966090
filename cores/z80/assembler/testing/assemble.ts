import { filesFrom } from "../../../support/files.ts";
import { assembleZ80 } from "../assemble.ts";

export function assembleText(content, { origin = 0x8000, files = {}, ...settings } = {}) {
  return assembleZ80({ name: "test.asm", content, files: filesFrom(files) }, { origin, ...settings });
}

export function hexOf(assembly) {
  return Buffer.from(assembly.segments[0]?.data ?? []).toString("hex");
}
