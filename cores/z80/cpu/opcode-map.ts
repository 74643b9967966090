/**
 * Turns an opcode map into an array, with `otherwise` in its gaps. Each opcode is a function of its own because the
 * engine then compiles each alone, with its bus cycles inlined.
 */
export function opcodeMap<Entry>(entries: Readonly<Record<number, Entry>>, otherwise: Entry): readonly Entry[] {
  return Array.from({ length: 256 }, (_, opcode) => entries[opcode] ?? otherwise);
}
