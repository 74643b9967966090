/** What the build step and the host agree on. */
export const layout = {
  memoryBytes: 24 * 65536,
  /** Where paused functions keep their locals. The memory above that is the garbage collector's scratch space. */
  framesStart: 20 * 65536,
  framesEnd: 22 * 65536,
  /** The last of the memory: the address of the `mp_code_state_t` of each Python call in progress, outermost first. */
  callsStart: 24 * 65536 - 8192,
  mode: { running: 0, unwinding: 1, rewinding: 2, throwing: 3 },
  /** Begins the export name of the two paces, and of each variable of the stock module, such as its stack pointer. */
  savedGlobalPrefix: "saved",
  /** What one bytecode costs, which is a microsecond. */
  bytecodeCycles: 240,
  /** For each turn of any other loop in the interpreter's C. */
  loopCycles: 8,
  /** The same two, in code that a real board runs as machine code. */
  nativeBytecodeCycles: 12,
  nativeLoopCycles: 1,
};
