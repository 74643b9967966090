// Tells from a source which simulator it was written for.
import type { ProgramInput } from "../../backend.ts";
import { LIMITS } from "../../limits.ts";
import type { Content } from "../../support/files.ts";
import { decodeText, looksBinary } from "../../support/text.ts";
import type { Dialect } from "../dialects.ts";
import { includes } from "./directives.ts";

export interface Detection {
  dialect: Dialect;
  brasilia: boolean;
  /** None if nothing points to any dialect. */
  because?: string;
}

const MOST_FILES = 500;

const BRASILIA = /\b(?:(?:MACROS|SYSTEM)v\w{0,20}\.s|0xff200(?:000|604))\b|(?<=\bcsr\w{1,3}[ \t].{0,12})\bmisa\b/i;
const RIPES_DEVICES = /\b(?:LED_MATRIX|D_PAD|SWITCHES)_0_\w{1,20}/;
const IMPORT = /^\.import\b/im;
const FROM_A_COMPILER = /^\.(?:file|attribute|option|type|ident|section[ \t]+\.(?:text|data|bss)(?![\w.]))\b/im;
const RARS_ONLY = /\.end_macro\b|^\.eqv[ \t]+\w+[ \t]+[^,\s]/im;
const GNU_ONLY =
  /^\.(?:globa?l[ \t]+_start|endm|rept|irp|ifn?def|p2align|balign|l?comm)\b|\/\*|^csr[wsc][ \t]+[umf][a-z]{2,8},/im;
const NOT_IN_RARS = /(?<![\w.])\.(?:equ|set|zero|bss|long|short|[24]byte)\b|\b0b[01]+\b|%pcrel_hi|^\d+:(?![ \t]*\d)/im;
const VENUS_ONLY = /\.asciiz\b|^\.globl[ \t]+__start\b|\bs(?:eq|ne|ge|le)[ \t]/i;
const WRITES_A7 = /\b(?:li|mv|addi?|x?ori?|l[abhw]u?|lui)[ \t,]+(?:a7|x17)\b|^\.eqv.*\b(?:a7|x17)\b/im;
/** `a0` is given a service's number, or a name for one, and an `ecall` follows within a few lines. */
const VENUS_ECALL =
  /\b(?:li|addi|ori)[ \t,]+(?:a0|x10)\b[ \t,]+(?:(?:x0|zero)[ \t,]+)?(?!0\b)\w+[ \t]*\n(?:.*\n){0,6}?(?:\w+:[ \t]*)?ecall\b/i;

const VENUS_EXIT = /\b(?:li|addi)[ \t,]+(?:a0|x10)\b[ \t,]+(?:(?:x0|zero)[ \t,]+)?1[07][ \t]*\n(?:.*\n)?ecall\b/i;
/** An `ecall` soon after a line that names `a7`, with no return between them. */
const A7_ECALL = /\b(?:a7|x17)\b.*\n(?:(?!ret\b|jr\b).*\n){0,12}?(?:\w+:[ \t]*)?ecall\b/i;

export function detectDialect(input: ProgramInput, link: readonly string[]): Detection {
  const code = codeOf(input, link);
  const has = (sign: RegExp): string | undefined => {
    const found = sign.exec(code)?.[0];
    return found && `the source has \`${found.replace(/\s+/g, " ").replace(/(\.eqv) .*/i, "$1")}\``;
  };
  // A program for Venus may keep a value of its own in `a7`.
  const a7Chooses = WRITES_A7.test(code) && (A7_ECALL.test(code) || !VENUS_EXIT.test(code));
  const venusEcalls = !a7Chooses && VENUS_ECALL.test(code) && "its ecalls have their number in a0, and not in a7";
  const brasilia = has(BRASILIA);
  const signs: [Dialect, string | false | undefined][] = [
    ["ripes", has(RIPES_DEVICES)],
    ["rars", brasilia],
    ["venus", has(IMPORT) ?? venusEcalls],
    ["gnu", has(FROM_A_COMPILER)],
    ["rars", has(RARS_ONLY)],
    ["gnu", has(GNU_ONLY)],
    ["ripes", has(NOT_IN_RARS)],
    ["venus", !a7Chooses && has(VENUS_ONLY)],
    ["rars", has(/\b0xffff00[\da-f]{2}\b(?<!0xffff00ff)/i)],
  ];
  const [dialect, because] = signs.find(([, sign]) => sign) ?? ["rars"];
  return { dialect, brasilia: dialect === "rars" && brasilia !== undefined, because: because || undefined };
}

/** The lines of all the program's files, without comments, indents, blank lines, or strings other than file names. */
function codeOf({ name, content, files }: ProgramInput, link: readonly string[]): string {
  const paths = new Set([name, ...link]);
  const lines: string[] = [];
  let room: number = LIMITS.sourceBytes;
  for (const path of paths) {
    const found: Content | undefined = path === name ? content : files.read(path);
    if (found === undefined || found.length > room || looksBinary(found)) continue;
    room -= found.length;
    const { text } = decodeText(found);
    for (const included of includes(path, text)) if (paths.size < MOST_FILES) paths.add(included);
    for (const line of text.split("\n", LIMITS.sourceTokens)) {
      const start = line.trimStart().slice(0, 200);
      const code = /^\.include\b/i.test(start)
        ? start.replace(/#.*/, "")
        : start.replace(/"(?:\\.|[^"])*"?|'\\?.'|#.*/g, "");
      if (code) lines.push(code);
    }
  }
  return lines.join("\n");
}
