/** Just enough of WebAssembly's binary format to write one function of 32-bit integers and doubles. */

/** Bytes, nested in any way that is convenient. */
export type Wasm = number | readonly Wasm[];

export const I32 = 0x7f;
export const F64 = 0x7c;
const NO_RESULT = 0x40;
export const END = 0x0b;
export const BLOCK: Wasm = [0x02, NO_RESULT];
export const LOOP: Wasm = [0x03, NO_RESULT];

/** LEB128. The signed form of a number that is not negative is a valid unsigned form too. */
export function leb(value: number): Wasm {
  return value >= -64 && value < 64 ? value & 0x7f : [(value & 0x7f) | 0x80, leb(value >> 7)];
}

export const constant = (value: number): Wasm => [0x41, leb(value | 0)];
export const get = (local: number): Wasm => [0x20, leb(local)];
export const set = (local: number, value: Wasm): Wasm => [value, 0x21, leb(local)];
/** Sets a local, and is that value too. */
export const tee = (local: number, value: Wasm): Wasm => [value, 0x22, leb(local)];
export const call = (index: number, ...args: Wasm[]): Wasm => [args, 0x10, index];
/** Calls a function in the module's table in place of returning. It takes and gives what the module's own does. */
export const jumpInTable = (index: Wasm, ...args: Wasm[]): Wasm => [args, index, 0x13, 0, 0];
export const select = (condition: Wasm, yes: Wasm, no: Wasm): Wasm => [yes, no, condition, 0x1b];
/** Counts as one more enclosing block for the branches inside it. */
export const when = (condition: Wasm, ...body: Wasm[]): Wasm => [condition, 0x04, NO_RESULT, body, END];
export const either = (condition: Wasm, yes: Wasm, no: Wasm): Wasm => when(condition, yes, 0x05, no);
/** `second` is worked out only if `first` is not 0. */
export const both = (first: Wasm, second: Wasm): Wasm => [first, 0x04, I32, second, 0x05, constant(0), END];
/** To the end of the block, or the start of the loop, that is `depth` levels out. */
export const branch = (depth: number): Wasm => [0x0c, leb(depth)];
export const branchIf = (condition: Wasm, depth: number): Wasm => [condition, 0x0d, leb(depth)];
export const branchBy = (index: Wasm, depths: readonly number[], otherwise: number): Wasm => [
  [index, 0x0e, leb(depths.length), depths.map(leb)],
  leb(otherwise),
];

export type Binary = (left: Wasm, right: Wasm) => Wasm;

export type Unary = (value: Wasm) => Wasm;

function unary(...opcodes: number[]): Unary {
  return (value) => [value, opcodes];
}

function binary(opcode: number): Binary {
  return (left, right) => [left, right, opcode];
}

export const drop = unary(0x1a);
export const not = unary(0x45);
export const leadingZeros = unary(0x67);
export const equal = binary(0x46);
export const unequal = binary(0x47);
export const less = binary(0x48);
export const lessUnsigned = binary(0x49);
export const atLeast = binary(0x4e);
export const atLeastUnsigned = binary(0x4f);
export const add = binary(0x6a);
export const subtract = binary(0x6b);
export const multiply = binary(0x6c);
export const divide = binary(0x6d);
export const divideUnsigned = binary(0x6e);
export const remainder = binary(0x6f);
export const remainderUnsigned = binary(0x70);
export const and = binary(0x71);
export const or = binary(0x72);
export const xor = binary(0x73);
export const shiftLeft = binary(0x74);
export const shiftRight = binary(0x75);
export const shiftRightUnsigned = binary(0x76);
/** Widens both, multiplies, shifts down by 32 and narrows. */
export const multiplyHigh: Binary = (left, right) => [left, 0xac, right, 0xac, 0x7e, 0x42, 32, 0x87, 0xa7];
export const multiplyHighUnsigned: Binary = (left, right) => [left, 0xad, right, 0xad, 0x7e, 0x42, 32, 0x87, 0xa7];
/** These work out every condition. Each must be 0 or 1. */
export const all = (...conditions: Wasm[]): Wasm => conditions.reduce(and);
export const any = (...conditions: Wasm[]): Wasm => conditions.reduce(or);

export const double = {
  constant: (value: number): Wasm => [0x44, ...new Uint8Array(Float64Array.of(value).buffer)],
  equal: binary(0x61),
  unequal: binary(0x62),
  less: binary(0x63),
  atMost: binary(0x65),
  abs: unary(0x99),
  negate: unary(0x9a),
  ceil: unary(0x9b),
  floor: unary(0x9c),
  trunc: unary(0x9d),
  nearest: unary(0x9e),
  sqrt: unary(0x9f),
  add: binary(0xa0),
  subtract: binary(0xa1),
  multiply: binary(0xa2),
  divide: binary(0xa3),
  min: binary(0xa4),
  max: binary(0xa5),
  /** These two trap on a value that does not fit. */
  toInteger: unary(0xaa),
  toUnsigned: unary(0xab),
  fromInteger: unary(0xb7),
  fromUnsigned: unary(0xb8),
  toSingle: unary(0xb6),
  fromSingle: unary(0xbb),
  lowWord: unary(0xbd, 0xa7),
};

export const Access = {
  load: 0x28,
  loadSingle: 0x2a,
  loadDouble: 0x2b,
  loadByte: 0x2c,
  loadByteUnsigned: 0x2d,
  loadHalf: 0x2e,
  loadHalfUnsigned: 0x2f,
  store: 0x36,
  storeSingle: 0x38,
  storeDouble: 0x39,
  storeByte: 0x3a,
  storeHalf: 0x3b,
} as const;

export const load = (base: number, index: Wasm, access: number = Access.load): Wasm => [index, access, 0, leb(base)];
export const store = (base: number, index: Wasm, value: Wasm, access: number = Access.store): Wasm => [
  [index, value, access],
  [0, leb(base)],
];
