/**
 * MARS gives each character one byte, which is right for Latin-1 and garbles all else. We do the same wherever that
 * loses nothing, and use UTF-8 for the rest, so that what a program reads and prints again comes out as it went in.
 */

import { bytesOfCharacters, charactersOf } from "../../support/latin1.ts";

export function bytesOfText(text: string): Uint8Array {
  return /[\u0100-\uffff]/.test(text) ? new TextEncoder().encode(text) : bytesOfCharacters(text);
}

/** Latin-1 prose is never valid UTF-8 as well, unless it is all ASCII. */
export function textOf(bytes: Uint8Array): string {
  const latin = charactersOf(bytes);
  if (!/[\xc2-\xf4][\x80-\xbf]/.test(latin)) return latin;
  const decoded = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return decoded.includes("\ufffd") ? latin : decoded;
}
