import { type Content, extensionOf } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";

export const STATE_EXTENSION = ".rbstate";

/** By its name or its first words, since mail and course systems rename files. */
export function isSaveState(name: string, content: Content): boolean {
  const start = decodeText(content.slice(0, 200)).text;
  return extensionOf(name) === STATE_EXTENSION || /^\s*\{\s*"format":\s*"retrobench-state"/.test(start);
}
