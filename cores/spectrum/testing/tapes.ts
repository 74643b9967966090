import { KEYWORD, lineBytes, numberBytes } from "../formats/basic.ts";

const word = (value) => [value & 0xff, value >> 8];

/** One block of a .tap. */
export function block(flag, payload) {
  const bytes = [flag, ...payload];
  return [...word(bytes.length + 1), ...bytes, bytes.reduce((sum, byte) => sum ^ byte)];
}

function file(type, name, payload, first, second) {
  const header = [type, ...Buffer.from(name.padEnd(10)), ...[payload.length, first, second].flatMap(word)];
  return [...block(0, header), ...block(0xff, payload)];
}

export const codeFile = (address, bytes) => file(3, "code", bytes, address, 0x8000);

/** A BASIC program that starts by itself, with a text for each of the lines 10, 20 and so on. */
export function basicFile(...lines) {
  const part = /"[^"]*"|GO TO|[A-Z]{2,}\$?|\d+|\S/g;
  const bytesOf = (text) =>
    text in KEYWORD ? [KEYWORD[text]] : /^\d/.test(text) ? numberBytes(Number(text)) : [...Buffer.from(text, "latin1")];
  const program = lines.flatMap((line, index) => lineBytes(10 * (index + 1), [line.match(part).flatMap(bytesOf)]));
  return file(0, "loader", program, 10, program.length);
}

export const tap = (...parts) => Uint8Array.from(parts.flat());
