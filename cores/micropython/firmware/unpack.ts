import { fromBase64 } from "../../support/base64.ts";

/** Undoes Base64 and deflating. The host's own inflater is done before one in JavaScript has warmed up. */
export async function unpack(base64: string): Promise<BufferSource> {
  const reader = new Blob([fromBase64(base64)])
    .stream()
    .pipeThrough(new DecompressionStream("deflate-raw"))
    .getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) parts.push(part.value);
  return new Blob(parts).arrayBuffer();
}
