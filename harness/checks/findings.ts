import type { FileLine } from "../program/file-line.ts";

export const CHECK_KINDS = [
  "unset-register",
  "unset-memory",
  "saved-register",
  "temporary-after-call",
  "stack",
  "out-of-bounds",
] as const;

export type CheckKind = (typeof CHECK_KINDS)[number];

/** A line, at the moment when it was about to run. */
export interface Moment extends FileLine {
  cycle: number;
}

/** A likely mistake that a check saw while the program ran. */
export interface Finding extends Moment {
  kind: CheckKind;
  message: string;
  /** The earlier line that led to it. */
  cause?: Moment;
}

/** As a compiler would print it. */
export function describeFinding({ file, line, kind, message }: Finding): string {
  return `${file}:${line}: ${message} [${kind}]`;
}
