// Values cross between Python and its host as three words, of which the first is the value's kind.

const [NONE, BOOLEAN, INTEGER, FLOAT, HOST_OBJECT] = [1, 2, 3, 4, 7];
export const VALUE_BYTES = 12;
/** The first number that is free for a host object. */
const HOST_REFERENCE = 2;

/** Fills all of `numbers`. A value that is missing, or is no number, gives 0. */
export function readNumbers(view: DataView, address: number, count: number, numbers: number[]): void {
  for (let index = 0, at = address; index < numbers.length; index++, at += VALUE_BYTES) {
    const kind = index < count ? view.getInt32(at, true) : NONE;
    if (kind === FLOAT) numbers[index] = view.getFloat64(at + 4, true);
    else numbers[index] = kind === INTEGER || kind === BOOLEAN ? view.getInt32(at + 4, true) : 0;
  }
}

export function writeNumber(view: DataView, address: number, number: number): void {
  const isInteger = (number | 0) === number;
  view.setInt32(address, isInteger ? INTEGER : FLOAT, true);
  if (isInteger) view.setInt32(address + 4, number, true);
  else view.setFloat64(address + 4, number, true);
}

/** The one object of the host's that Python has. */
export function writeHostObject(view: DataView, address: number): void {
  view.setInt32(address, HOST_OBJECT, true);
  view.setInt32(address + 4, HOST_REFERENCE, true);
}
