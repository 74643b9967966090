/**
 * MARS gives each character one byte, which is right for Latin-1 and garbles all else. We do the same wherever that
 * loses nothing, and use UTF-8 for the rest, so that what a program reads and prints again comes out as it went in.
 */

const MOST_ARGUMENTS = 4096;

export function bytesOfText(text: string): Uint8Array {
  if (/[\u0100-\uffff]/.test(text)) return new TextEncoder().encode(text);
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** Latin-1 prose is never valid UTF-8 as well, unless it is all ASCII. */
export function textOf(bytes: Uint8Array): string {
  let latin = "";
  for (let at = 0; at < bytes.length; at += MOST_ARGUMENTS) {
    // Making a view of a small array costs more than all the rest.
    const part = bytes.length > MOST_ARGUMENTS ? bytes.subarray(at, at + MOST_ARGUMENTS) : bytes;
    latin += Reflect.apply(String.fromCharCode, undefined, part);
  }
  if (!/[\xc2-\xf4][\x80-\xbf]/.test(latin)) return latin;
  const decoded = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return decoded.includes("\ufffd") ? latin : decoded;
}
