import { deflateSync, Inflate } from "fflate";
import { fromBase64, toBase64 } from "../../cores/support/base64.ts";
import { bytesOf } from "../../cores/support/files.ts";
import { hexDigits } from "../../cores/support/numerals.ts";
import { readRun, type SavedRun, writeRun } from "./saved-run.ts";
import { damaged, STORED_LIMITS, tooLarge, tooNew } from "./stored.ts";

/** Of the packing. What is packed is a save state, which has a version of its own. */
const LINK_VERSION = 1;
/** Deflate unpacks to about a thousand times its size at most, so the limit is never passed by more than 1 MB. */
const INFLATE_STEP = 1024;

/** "VERSION.DATA.CHECKSUM", in characters that need no escaping in a URL. */
export function packRun(run: SavedRun): string {
  return packText(writeRun(run, "link"));
}

export function packText(text: string): string {
  const bytes = bytesOf(text);
  if (bytes.length > STORED_LIMITS.characters) throw tooLarge("link");
  const data = toBase64(deflateSync(bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${LINK_VERSION}.${data}.${checksum(data)}`;
}

/** Throws a `UsageError` whose message is for the user. */
export function unpackRun(packed: string): SavedRun {
  // Mail programs break long lines, and take the full stop of a sentence for part of the link.
  const [version, data, sum] = packed.replace(/\s/g, "").split(".", 3);
  if (!/^[1-9]\d{0,5}$/.test(version)) throw damaged("link", "it holds no program");
  if (Number(version) > LINK_VERSION) throw tooNew("link", Number(version), LINK_VERSION);
  if (sum === undefined || sum.length < 8) throw damaged("link", "its end is missing; copy the whole link");
  if (!sum.startsWith(checksum(data))) throw damaged("link", "part of it has been changed or lost");
  return readRun(inflate(data), "link");
}

function inflate(data: string): string {
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  const stream = new Inflate((chunk, last) => {
    size += chunk.length;
    text += decoder.decode(chunk, { stream: !last });
  });
  try {
    const bytes = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
    for (let at = 0; at < bytes.length && size <= STORED_LIMITS.characters; at += INFLATE_STEP)
      stream.push(bytes.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= bytes.length);
  } catch {
    throw damaged("link", "it cannot be unpacked");
  }
  if (size > STORED_LIMITS.characters) throw tooLarge("link");
  return text;
}

/** 32-bit FNV-1a, as eight hexadecimal digits. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hexDigits(hash, 8);
}
