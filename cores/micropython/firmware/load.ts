// Unpacks and compiles what bundling/firmware.ts has made.

import { UnavailableError } from "../../backend.ts";
import packedFirmware from "./built/firmware.txt?raw";
import { unpack } from "./unpack.ts";

export const firmware = unpack(packedFirmware).then(compile);
// It is reported when a board is started.
firmware.catch(() => {});

async function compile(bytes: BufferSource): Promise<WebAssembly.Module> {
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
