/** Text in which each character stands for one byte. */

const MOST_ARGUMENTS = 4096;

/** One byte for each character. */
export function bytesOfCharacters(text: string): Uint8Array<ArrayBuffer> {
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
