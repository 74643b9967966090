// The bytes of a string: its escapes, and its characters as the file holds them.
import { type Token, unclosedString } from "../../asm/tokens.ts";
import { hex } from "../../support/numerals.ts";
import { encodeText } from "../../support/text.ts";
import type { Context } from "./context.ts";
import { USE_PASMO } from "./dialect.ts";

const PASMO_LETTERS = { a: 7, n: 10, r: 13, t: 9 };
const PASMO_ESCAPES = new Map(Object.entries(PASMO_LETTERS));
const SJASMPLUS_ESCAPES = new Map(Object.entries({ ...PASMO_LETTERS, 0: 0, b: 8, d: 127, e: 27, f: 12, v: 11 }));
const SPECTRUM_CHARACTERS = new Map(Object.entries({ "£": 0x60, "©": 0x7f, "↑": 0x5e, "\u00a0": 0x20 }));

/** An escape as pasmo reads it, or a run of characters beyond ASCII, or any one character. */
const ESCAPED_PIECES = /\\(?:[xX][\da-fA-F]{0,2}|[0-7]{1,3}|[ -~])?|[^\0-\x7f]+|./gs;
const PLAIN_PIECES = /''|[^\0-\x7f]+|./gs;

/** Escapes count only between double quotes. A `z` after the string adds a zero, and a `c` sets its last bit 7. */
export function stringBytes(context: Context, token: Token, asNumber = false): number[] {
  const quote = token.text[0];
  const end = token.text.lastIndexOf(quote);
  const suffix = token.text.slice(end + 1).toLowerCase();
  if (end === 0 || !/^[zc]?$/.test(suffix)) throw unclosedString(token, "string");
  const text = token.text.slice(1, end);
  const bytes: number[] = [];
  for (const { 0: piece, index } of text.matchAll(quote === '"' ? ESCAPED_PIECES : PLAIN_PIECES)) {
    if (piece.charCodeAt(0) > 0x7f) {
      for (const byte of foreignBytes(context, token, piece, asNumber)) bytes.push(byte);
    } else if (quote !== '"' || piece[0] !== "\\") bytes.push(piece.charCodeAt(0));
    else if (index === text.length - 1) throw unclosedString(token, "string");
    else bytes.push(...escapeBytes(context, token, piece.slice(1)));
  }
  if (suffix === "z") bytes.push(0);
  if (suffix === "c" && bytes.length > 0) bytes[bytes.length - 1] |= 0x80;
  return bytes;
}

const codesOf = (text: string): number[] => Array.from(text, (character) => character.charCodeAt(0));

/** `written` is what follows the backslash. */
function escapeBytes({ dialect, signs, pass }: Context, token: Token, written: string): number[] {
  const pasmo = pasmoEscape(written);
  if (dialect === "pasmo") return pasmo;
  const code = SJASMPLUS_ESCAPES.get(written.charAt(0).toLowerCase());
  const isKnown = code !== undefined || /^[\\"'?]/.test(written);
  const bytes = code !== undefined ? [code, ...codesOf(written.slice(1))] : codesOf(isKnown ? written : `\\${written}`);
  if (!isKnown) {
    if (/^[x0-7]/.test(written)) signs.sawSlightly("has pasmo's escapes in a string", token);
    const hint = dialect ? 'write a character code outside the quotes: `db "text",$41`' : USE_PASMO;
    pass.diagnostics.warn(token, `\`\\${written.charAt(0)}\` is not an escape, so the backslash is kept`, hint);
  } else if (!dialect && String(bytes) !== String(pasmo)) {
    signs.doubt(token, `\`\\${written}\` is ${bytes.join(",")} here, as in sjasmplus, but ${pasmo} in pasmo`);
  }
  return bytes;
}

function pasmoEscape(written: string): number[] {
  if (/^x/i.test(written)) return [Number.parseInt(written.slice(1) || "0", 16)];
  if (/^[0-7]/.test(written)) return [Number.parseInt(written, 8) & 0xff];
  const code = PASMO_ESCAPES.get(written);
  return code === undefined ? codesOf(written) : [code];
}

/**
 * Both assemblers copy the file's bytes. Unless a dialect is named, two things that can only be meant otherwise are
 * translated: signs that the Spectrum has at codes of its own, and one letter that is used as a number.
 */
function foreignBytes(context: Context, token: Token, run: string, asNumber: boolean): Iterable<number> {
  const { diagnostics, sources } = context.pass;
  const encoding = sources.opened.get(token.file)?.encoding ?? "utf-8";
  const copied = encodeText(run, encoding);
  if (context.reading.exact) return copied;
  const foreign = token.text.match(/[^\0-\x7f]/g) ?? [];
  const [first] = run;
  let translated: number[] | undefined;
  if (foreign.every((character) => SPECTRUM_CHARACTERS.has(character))) {
    translated = Array.from(run, (character) => SPECTRUM_CHARACTERS.get(character) as number);
  } else if (asNumber && foreign.length === 1 && copied.length > 1) {
    const letter = encodeText(run, /\p{Script=Cyrillic}/u.test(run) ? "windows-1251" : "windows-1252");
    if (letter.length === 1) translated = [...letter];
  }
  const name = first === "\u00a0" ? "a no-break space" : `\`${first}\``;
  if (translated) {
    context.signs.departed = true;
    const hint = "pasmo and sjasmplus copy the file's bytes; to do the same, name one of them in the option `dialect`";
    diagnostics.warn(token, `${name} is given the code ${hex(translated[0], 2)}`, hint);
  } else if (copied.length > run.length) {
    const hint = "for one byte a letter, save the file in a code page such as Windows-1251";
    diagnostics.warn(token, `${name} takes ${encodeText(first, encoding).length} bytes, as it does in UTF-8`, hint);
  }
  return translated ?? copied;
}
