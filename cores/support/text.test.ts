import { expect, it } from "vitest";
import { decodeText, looksBinary } from "./text.ts";

const bytes = (text, encoding) => new Uint8Array(Buffer.from(text, encoding));

it.each([
  ["UTF-8 with a mark", bytes("\ufeffnop ; é\r\n", "utf8"), "nop ; é\n"],
  ["UTF-16 with a mark", bytes("\ufeffnop ; é\r", "utf16le"), "nop ; é\n"],
  ["UTF-16 without one", bytes("nop ; é", "utf16le"), "nop ; é"],
  ["big-endian UTF-16", new Uint8Array(Buffer.from("\ufeffnop", "utf16le").swap16()), "nop"],
  ["Windows-1252", bytes("; caf\xe9 \x93x\x94", "latin1"), "; café “x”"],
  ["Windows-1251", bytes("; \xe7\xec\xe5\xff", "latin1"), "; змея"],
  ["a DOS end mark", bytes("nop\r\n\x1a", "latin1"), "nop\n"],
])("reads %s", (_, content, text) => {
  expect([decodeText(content).text, looksBinary(content)]).toEqual([text, false]);
});

it("tells machine code from text", () => {
  expect(looksBinary(Uint8Array.of(0x21, 0x00, 0x58, 0x36, 0x07, 0x76))).toBe(true);
});
