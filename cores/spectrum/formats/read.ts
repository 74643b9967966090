import { extensionOf } from "../../support/files.ts";
import { looksBinary } from "../../support/text.ts";
import { SCREEN_SIZE } from "../memory-map.ts";
import { startsWith } from "./reader.ts";
import { readSna, SNA_SIZES } from "./sna.ts";
import { readSzx, SZX_SIGNATURE } from "./szx.ts";
import { readTap } from "./tap.ts";
import { FormatError, type SpectrumFile } from "./types.ts";
import { readTzx, TZX_SIGNATURE } from "./tzx.ts";
import { readZ80 } from "./z80.ts";

/** Undefined if it is none of the Spectrum's formats, as source is. A signature counts for more than the name. */
export function readSpectrumFile(name: string, bytes: Uint8Array): SpectrumFile | undefined {
  let format = extensionOf(name);
  if (startsWith(bytes, TZX_SIGNATURE)) format = ".tzx";
  else if (startsWith(bytes, `${SZX_SIGNATURE}\x01`)) format = ".szx";
  try {
    return readAs(format, bytes);
  } catch (error) {
    // Files get misnamed, and bytes that are given to the library have no name at all.
    const evident = error instanceof FormatError ? evidentFormat(bytes) : undefined;
    if (evident === undefined || evident === format) throw error;
    return readAs(evident, bytes);
  }
}

/** The formats with no signature that can still be told: by their size, or by the header that starts a tape. */
function evidentFormat(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, "\x13\0\0")) return ".tap";
  return SNA_SIZES.includes(bytes.length) ? ".sna" : undefined;
}

function readAs(format: string, bytes: Uint8Array): SpectrumFile | undefined {
  switch (format) {
    case ".tzx":
      return { kind: "tape", ...readTzx(bytes) };
    case ".tap":
      return { kind: "tape", tape: readTap(bytes) };
    case ".szx":
      return { kind: "snapshot", image: readSzx(bytes) };
    case ".sna":
      return { kind: "snapshot", image: readSna(bytes) };
    case ".z80":
      return looksBinary(bytes) ? { kind: "snapshot", image: readZ80(bytes) } : undefined;
    case ".scr":
      if (bytes.length === SCREEN_SIZE) return { kind: "screen", screen: bytes };
      throw new FormatError(`a .scr picture has ${SCREEN_SIZE} bytes, and this file has ${bytes.length}`);
    default:
      return undefined;
  }
}
