import { bytesOfCharacters, charactersOf } from "./latin1.ts";

export function toBase64(bytes: Uint8Array): string {
  return btoa(charactersOf(bytes));
}

/** Throws if the text is not base64. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return bytesOfCharacters(atob(text));
}
