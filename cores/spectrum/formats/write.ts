import { writeSna } from "./sna.ts";
import { writeSzx } from "./szx.ts";
import type { MachineImage } from "./types.ts";
import { writeZ80 } from "./z80.ts";

/** A writer for each snapshot format, by its extension. */
export function snapshotExporters(image: () => MachineImage): Record<"sna" | "z80" | "szx", () => Uint8Array> {
  return { sna: () => writeSna(image()), z80: () => writeZ80(image()), szx: () => writeSzx(image()) };
}
