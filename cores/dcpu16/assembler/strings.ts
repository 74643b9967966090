import { SourceError } from "../../asm/diagnostics.ts";
import { type Token, unclosedString } from "../../asm/tokens.ts";

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: "\b", 0: "\0" };

/** What stands between the quotes, as written. */
export function stringBody(token: Token): string {
  const quoted = token.text.replace(/^p/i, "");
  if (quoted.length < 2 || quoted.at(-1) !== quoted[0]) throw unclosedString(token, "text");
  return quoted.slice(1, -1);
}

/** A word for each character, or for each two in a `p"..."` string. An unknown escape keeps its backslash. */
export function stringWords(token: Token): number[] {
  const text = stringBody(token).replace(/\\(x[\da-fA-F]{2}|[nrtb0"'\\])/g, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
  const codes: number[] = [];
  for (let at = 0; at < text.length; at++) codes.push(text.charCodeAt(at));
  if (!/^p/i.test(token.text)) return codes;
  if (codes.some((code) => code > 0xff)) throw new SourceError(token, "a packed string holds only 8-bit characters");
  return packed(codes);
}

/** Two bytes to a word, the high one first. */
export function packed(bytes: ArrayLike<number>): number[] {
  return Array.from(
    { length: Math.ceil(bytes.length / 2) },
    (_, at) => (bytes[2 * at] << 8) | (bytes[2 * at + 1] ?? 0),
  );
}
