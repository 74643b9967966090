/** A file of a program, and a line in it, counted from 1. */
export interface FileLine {
  file: string;
  line: number;
}

/** "main.s:12". Each line has a different one, so it also serves as a key. */
export function showPlace({ file, line }: FileLine): string {
  return `${file}:${line}`;
}

export function sameLine(a: FileLine, b: FileLine): boolean {
  return a.line === b.line && a.file === b.file;
}
