import type { Assembly } from "../backend.ts";
import { contains, type MemoryLayout } from "./memory-map.ts";

/** The text segment from its start, with zeros in any gaps. */
export function textImage({ segments }: Assembly, { text }: MemoryLayout): Uint8Array {
  const parts = segments.filter(({ address }) => contains(text, address));
  const end = parts.reduce((last, { address, data }) => Math.max(last, address + data.length), text.start);
  const image = new Uint8Array(end - text.start);
  for (const { address, data } of parts) image.set(data, address - text.start);
  return image;
}
