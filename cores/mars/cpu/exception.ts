/** The code that each kind puts in the cause register. Kinds without one never reach a handler. */
export const CAUSES = {
  interrupt: 0,
  "address-load": 4,
  "address-store": 5,
  syscall: 8,
  break: 9,
  "reserved-instruction": 10,
  overflow: 12,
  trap: 13,
  "odd-register": undefined,
  "bad-pc": undefined,
} as const;

export interface BadAccess {
  address: number;
  size: number;
  problem: "misaligned" | "text" | "nowhere";
}

/** Abandons the instruction in progress. It is no `Error`, because a guest may take millions and needs no trace. */
export class Exception {
  readonly kind: keyof typeof CAUSES;
  readonly message: string;
  readonly hint: string | undefined;
  readonly access: BadAccess | undefined;

  constructor(kind: keyof typeof CAUSES, message: string, hint?: string, access?: BadAccess) {
    this.kind = kind;
    this.message = message;
    this.hint = hint;
    this.access = access;
  }
}
