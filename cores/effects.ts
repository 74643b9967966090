/** In `Effects`, this stands in a register's place for the memory that the instruction loads or stores. */
export const MEMORY = "memory";

/** How an instruction finds the memory that it loads or stores. */
export interface Addressing {
  registers: readonly string[];
  /** A constant that is added to them. */
  offset?: number;
}

/**
 * Where an instruction's values come from and go, for the checks. Registers are named by their smallest parts, such as
 * `h` and `l`. The program counter, flags, control registers and a register that is always zero are left out.
 */
export interface Effects {
  /** What it computes with or tests. An operand that cannot affect the result, as in `xor a`, is left out. */
  uses: readonly string[];
  /** What it gives a new value, apart from copies. A push or a pop uses and writes the stack pointer. */
  writes: readonly string[];
  /** Values that it moves unchanged, all at the same moment. Loads and stores are copies, low part first. */
  copies: readonly (readonly [to: string, from: string])[];
  loadsAt?: Addressing;
  storesAt?: Addressing;
  /** It adds or subtracts, so a pointer that goes in comes out as a pointer into the same array. */
  adds?: boolean;
  /** Of a call or a return: the next instruction runs first. */
  delaySlot?: boolean;
  /** Of a system call: the registers of its arguments, in order. `writes` has all that any service may answer in. */
  serviceArguments?: readonly string[];
}

export const NO_EFFECTS: Effects = { uses: [], writes: [], copies: [] };
