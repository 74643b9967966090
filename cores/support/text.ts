import { LIMITS } from "../limits.ts";
import { cached } from "./collections.ts";
import type { Content } from "./files.ts";

export interface DecodedText {
  /** With "\n" line ends and no byte order mark. */
  text: string;
  encoding: "utf-8" | "utf-16le" | "utf-16be" | "windows-1251" | "windows-1252";
  byteOrderMark: boolean;
}

/** Reads text as people's editors save it. */
export function decodeText(content: Content): DecodedText {
  const encoding = typeof content === "string" ? "utf-8" : detectEncoding(content);
  const raw = typeof content === "string" ? content : decode(content, encoding);
  const byteOrderMark = raw.startsWith("\ufeff");
  let text = raw.slice(byteOrderMark ? 1 : 0).replace(/\r\n?/g, "\n");
  // DOS and CP/M editors end a file with Ctrl-Z.
  if (text.endsWith("\x1a")) text = text.slice(0, -1);
  return { text, encoding, byteOrderMark };
}

/** The character of each byte. */
const codePage = cached((encoding: DecodedText["encoding"]): string => {
  const everyByte = Uint8Array.from({ length: 256 }, (_, code) => code);
  return decode(everyByte, encoding);
});

/** The bytes that `text` has in a code page. It is UTF-8 in any other encoding, or if the page lacks a character. */
export function encodeText(text: string, encoding: DecodedText["encoding"]): Uint8Array {
  if (encoding.startsWith("windows")) {
    const page = codePage(encoding);
    const codes = Array.from(text, (character) => page.indexOf(character));
    if (!codes.includes(-1)) return Uint8Array.from(codes);
  }
  return new TextEncoder().encode(text);
}

/** Whether this is an image or an archive, and not text in any encoding. */
export function looksBinary(content: Content): boolean {
  if (typeof content === "string") return false;
  const sample = decodeText(content.subarray(0, 4096)).text;
  let controls = 0;
  for (let at = 0; at < sample.length; at++) {
    const code = sample.charCodeAt(at);
    if (code === 0) return true;
    if (code < 9 || (code > 13 && code < 32)) controls++;
  }
  return controls * 50 > sample.length;
}

/** Undefined for a file that is missing, binary, or too large to be source. */
export function sourceText(content: Content | undefined): string | undefined {
  const isText = content !== undefined && content.length <= LIMITS.sourceBytes && !looksBinary(content);
  return isText ? decodeText(content).text : undefined;
}

function detectEncoding(bytes: Uint8Array): DecodedText["encoding"] {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (isUnmarkedUtf16(bytes, 0)) return "utf-16le";
  if (isUnmarkedUtf16(bytes, 1)) return "utf-16be";
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return "utf-8";
  } catch {
    return isCyrillic(bytes) ? "windows-1251" : "windows-1252";
  }
}

/** Most pairs are a printable ASCII character and a zero. */
function isUnmarkedUtf16(bytes: Uint8Array, lowByte: 0 | 1): boolean {
  const pairs = Math.min(bytes.length >> 1, 512);
  let ascii = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const low = bytes[pair * 2 + lowByte];
    const printable = (low >= 32 && low < 127) || low === 9 || low === 10 || low === 13;
    if (printable && bytes[pair * 2 + 1 - lowByte] === 0) ascii++;
  }
  return pairs >= 4 && bytes.length % 2 === 0 && ascii > pairs * 0.6;
}

/** Cyrillic words are runs of high bytes, where Western accents stand alone among ASCII letters. */
function isCyrillic(bytes: Uint8Array): boolean {
  let letters = 0;
  let inRuns = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] < 0xc0) continue;
    letters++;
    if (bytes[at - 1] >= 0xc0 || bytes[at + 1] >= 0xc0) inRuns++;
  }
  return inRuns > letters * 0.7;
}

const WINDOWS_1252_HIGH = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function decode(bytes: Uint8Array, encoding: DecodedText["encoding"]): string {
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  // Some Node releases decode Windows-1252 as Latin-1, which has control codes where the curly quotes are.
  if (encoding !== "windows-1252") return text;
  return text.replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252_HIGH[control.charCodeAt(0) - 0x80]);
}
