// Unpacks and compiles what build.ts has made.

import { UnavailableError } from "../../backend.ts";
import packedFirmware from "./built/firmware.txt?raw";

export const firmware = inflate(fromBase64(packedFirmware)).then(compile);
// It is reported when a board is started.
firmware.catch(() => {});

async function compile(bytes: ArrayBuffer): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const problem =
      typeof WebAssembly === "undefined"
        ? "is switched off here. Node's --jitless flag does that, and so does a browser's strictest security mode."
        : "is not allowed here. If this page has a Content-Security-Policy, its script-src must allow 'wasm-unsafe-eval'.";
    throw new UnavailableError(`The board needs WebAssembly, which ${problem}`, { cause });
  }
}

/** The host's own inflater is done before one in JavaScript has warmed up. */
async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) parts.push(part.value);
  return new Blob(parts).arrayBuffer();
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
