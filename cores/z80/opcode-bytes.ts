/** For code that looks through a program's bytes for a few kinds of instruction. */

export const [HALT, DI, RET, JP, CALL] = [0x76, 0xf3, 0xc9, 0xc3, 0xcd];

/** Bits 3-5 hold the condition of a `call` or a `jp`, and the address of an `rst`. */
const OTHER_BITS = 0xc7;

export const isCall = (opcode: number): boolean => opcode === CALL || (opcode & OTHER_BITS) === 0xc4;
export const isJump = (opcode: number): boolean => opcode === JP || (opcode & OTHER_BITS) === 0xc2;
export const isRestart = (opcode: number): boolean => (opcode & OTHER_BITS) === 0xc7;
