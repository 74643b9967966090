/** `Uint8Array.from` would do the same, but several times as slowly. */
const DECODE = `(text) => {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}`;

/** Source code that makes these bytes. */
export function bytesAsCode(bytes: Uint8Array): string {
  return `(${DECODE})(atob("${Buffer.from(bytes).toString("base64")}"))`;
}
