export interface BadAccess {
  address: number;
  size: number;
  problem: "misaligned" | "text" | "nowhere";
}

/** Abandons the instruction in progress. It is not an `Error`: a program may cause millions, and stack traces are slow. */
export class Exception {
  /** The shared parts throw `interrupt`, `address-load`, `address-store` and `syscall`. A CPU adds its own. */
  readonly kind: string;
  readonly message: string;
  readonly hint: string | undefined;
  readonly access: BadAccess | undefined;

  constructor(kind: string, message: string, hint?: string, access?: BadAccess) {
    this.kind = kind;
    this.message = message;
    this.hint = hint;
    this.access = access;
  }
}
