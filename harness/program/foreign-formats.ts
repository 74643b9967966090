import type { Content } from "../../cores/support/files.ts";

/** How files begin that people hand over by mistake, and what to do about each. */
const FOREIGN: readonly (readonly [RegExp, string])[] = [
  [
    /^\s*<(?:!doctype html|html|head|body)\b/i,
    "a web page; download the file itself, or copy the code out of the page",
  ],
  [/^\{\\rtf/, "rich text (RTF); save it as plain text"],
  // The two bytes at 18 name the CPU: 8, which is a backspace, is MIPS, and 243 RISC-V.
  [
    /^\x7fELF.{14}(?![\b]\0|\0[\b]|ó\0|\0ó)../s,
    "a program for another CPU; compile it with `mipsel-linux-gnu-gcc -static`, or for 32-bit RISC-V as docs/c.md shows",
  ],
  [/^%PDF-\d/, "a PDF document; copy the code into a plain text file"],
  [/^(?:ÐÏ.à¡±|PK[\s\S]{28}\[Content_Types\])/, "an Office document; save it as plain text"],
  [/^(?:Rar![^\n -~]|7z¼¯)/, "a RAR or 7z archive; unpack it first"],
  [/^(?:\x89PNG\r|GIF8[79]a|ÿØÿ[àá]..(?:JFIF|Exif))/s, "a picture"],
];

/** Completes "this is ...", if the file is of a well-known kind that no machine reads. */
export function foreignFormat(content: Content): string | undefined {
  const start = typeof content === "string" ? content.slice(0, 256) : String.fromCharCode(...content.subarray(0, 256));
  return FOREIGN.find(([signature]) => signature.test(start.replace(/^(?:\ufeff|ï»¿)/, "")))?.[1];
}
