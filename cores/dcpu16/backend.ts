import type { Backend } from "../backend.ts";
import { architectureOf } from "./architecture.ts";
import { assemble, IMAGE_EXTENSION, MIXED_EXTENSIONS, SOURCE_EXTENSIONS, toProgram } from "./build.ts";
import { OPTIONS } from "./settings.ts";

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
  options: OPTIONS,
  extensions: [...SOURCE_EXTENSIONS, ...MIXED_EXTENSIONS, IMAGE_EXTENSION],
  language: architectureOf("1.7"),
  template: TEMPLATE,
  recognise: (lines) => lines.filter((line) => OWN_LINE.test(line)).length,
  assemble,
  toProgram,
};
