import type { Backend } from "../backend.ts";
import { architectureOf } from "./architecture.ts";
import { assemble, IMAGE_EXTENSION, MIXED_EXTENSIONS, SOURCE_EXTENSIONS, toProgram } from "./build.ts";
import { BYTE_ORDERS } from "./image.ts";
import { VERSIONS } from "./instructions.ts";

const DEVICE_ORDERS = [
  "display,keyboard,clock",
  "display,clock,keyboard",
  "keyboard,display,clock",
  "keyboard,clock,display",
  "clock,display,keyboard",
  "clock,keyboard,display",
];

const TEMPLATE = `; Writes a greeting on the screen, which is 32 by 12 words at 0x8000.
        SET I, 0
:next   SET A, [text+I]
        IFE A, 0
          SET PC, done
        BOR A, 0xf000           ; white on black
        SET [0x8000+I], A
        ADD I, 1
        SET PC, next
:done   SUB PC, 1               ; a jump to itself ends the program

:text   DAT "Hello, DCPU-16!", 0
`;

/** A leading colon, a mnemonic that no other CPU here has, or a SET whose first operand is not a Z80 bit number. */
const OWN_LINE =
  /^\s*(?::[a-z_.]|(?:\w+:\s*)?(?:(?:if[bcegnalu]|bor|hw[inq]|ia[gqs]|dat|jsr)\s|set\s+(?:\[|(?:[abcxyzijo]|pc|sp|ex|push|peek)\s*,)))/i;

export const dcpu16: Backend = {
  id: "dcpu16",
  title: "DCPU-16",
  options: {
    version: { type: "choice", choices: VERSIONS, help: "The CPU's spec; detected from the program when left out" },
    byteOrder: {
      type: "choice",
      choices: BYTE_ORDERS,
      help: "Of binary images; when left out, detected for reading and big for writing",
    },
    arrows: {
      type: "choice",
      choices: ["denull", "notch"],
      default: "denull",
      help: "Arrow key codes on 1.1: deNULL's 1-4, or Notch's 0x80-0x83 with releases",
    },
    whiteOnBlack: { type: "boolean", default: false, help: "Draw characters that have no colours as white on black" },
    liveFont: { type: "boolean", default: false, help: "On 1.7, start with the font in RAM at 0x8180, as on 1.1" },
    deviceOrder: {
      type: "choice",
      choices: DEVICE_ORDERS,
      default: DEVICE_ORDERS[0],
      help: "On 1.7, the devices at indexes 0, 1 and 2",
    },
  },
  extensions: [...SOURCE_EXTENSIONS, ...MIXED_EXTENSIONS, IMAGE_EXTENSION],
  language: architectureOf("1.7"),
  template: TEMPLATE,
  recognise: (lines) => lines.filter((line) => OWN_LINE.test(line)).length,
  assemble,
  toProgram,
};
