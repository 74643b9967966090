/** A CPU in the terms of GDB's target descriptions. GDB fixes the names of the features and of their registers. */
export interface GdbTarget {
  /** As `set architecture` takes it. */
  architecture: string;
  /** GDB numbers the registers in the order that they have here. */
  features: Readonly<Record<string, readonly GdbRegister[]>>;
  /** GDB expects a watchpoint to stop the CPU before the access, and then steps over the access itself. */
  stopsBeforeAccess: boolean;
}

export interface GdbRegister {
  name: string;
  /** Our registers that hold its 32-bit words, the lowest first. One that the CPU lacks is shown as unavailable. */
  words: readonly string[];
  type?: "code_ptr" | "data_ptr" | "ieee_single" | "ieee_double";
}

/** A register that has the same name in GDB. */
export function sameInGdb(name: string, type?: GdbRegister["type"]): GdbRegister {
  return { name, words: [name], type };
}
