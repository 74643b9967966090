/** The YAML library's messages use the terms of YAML's standard. These hints say what to change. */
import type { ErrorCode } from "yaml";

/** By what the faulty line looks like. The first that matches is used. */
const BY_LINE: readonly [RegExp, string][] = [
  [/^\s*```/, "remove the lines with ```, which belong to the page that this was copied from"],
  [/[[{][^"']*\$\{/, 'inside [ ] and { }, put a placeholder in quotes, as in "$\u007bn}"'],
  [/^[^"']*: +\[[^\]]*\] *[^\s,\]}#]/, "put text that begins with [ in quotes"],
];

const BY_CODE: Partial<Record<ErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'if the text has ": " in it, put it in quotes; otherwise, check how the next line is indented',
  MULTILINE_IMPLICIT_KEY: "a key needs a colon and a space after it",
  TAB_AS_INDENT: "indent with spaces",
  BAD_SCALAR_START: "put this text in quotes",
  BAD_DQ_ESCAPE: "inside double quotes, write a backslash as \\\\; in a path, use /",
};

export function yamlHint(code: ErrorCode, line: string): string | undefined {
  return BY_LINE.find(([pattern]) => pattern.test(line))?.[1] ?? BY_CODE[code];
}
