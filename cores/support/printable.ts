/** Somebody else's text must not steer the terminal. */
export function printable(text: string): string {
  return text.replaceAll("\t", " ").replace(/\p{Cc}/gu, "?");
}
