/**
 * MARS gives each character one byte, which is right for Latin-1 and garbles all else. We do the same wherever that
 * loses nothing, and use UTF-8 for the rest, so that what a program reads and prints again comes out as it went in.
 */

const MOST_ARGUMENTS = 4096;

/** One byte for each character. */
export function bytesOfCharacters(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** One character for each byte. */
export function charactersOf(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += MOST_ARGUMENTS) {
    // Making a view of a small array costs more than all the rest.
    const part = bytes.length > MOST_ARGUMENTS ? bytes.subarray(at, at + MOST_ARGUMENTS) : bytes;
    text += Reflect.apply(String.fromCharCode, undefined, part);
  }
  return text;
}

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
