/** Source code that makes these bytes. */
export function bytesAsCode(bytes: Uint8Array): string {
  return `Uint8Array.from(atob("${Buffer.from(bytes).toString("base64")}"), (byte) => byte.charCodeAt(0))`;
}
