/** The forty keys of a 48K Spectrum, and a Kempston joystick. Keys that should ghost in threes do not. */

/** By address line from A8, then by data bit. */
const HALF_ROWS = [
  ["caps", ..."zxcv"],
  [..."asdfg"],
  [..."qwert"],
  [..."12345"],
  [..."09876"],
  [..."poiuy"],
  ["enter", ..."lkjh"],
  ["space", "symbol", ..."mnb"],
];
const MATRIX = HALF_ROWS.flat();
/** By data bit. */
const STICK = ["right", "left", "down", "up", "fire"];

/** Each character, then the key that gives it with SYMBOL SHIFT. */
const SYMBOLS = "!1 @2 #3 $4 %5 &6 '7 (8 )9 _0 <r >t ;o \"p ^h -j +k =l :z £x ?c /v *b ,n .m".split(" ");

/** Keys of a PC that stand for a shift and a key. */
const CHORDS = new Map<string, readonly [shift: string, key: string]>([
  ...[..."abcdefghijklmnopqrstuvwxyz"].map((letter) => [letter.toUpperCase(), ["caps", letter]] as const),
  ...SYMBOLS.map(([character, key]) => [character, ["symbol", key]] as const),
  ["backspace", ["caps", "0"]],
  ["escape", ["caps", "space"]],
]);

export const KEYS: readonly string[] = [...MATRIX, ...STICK, ...CHORDS.keys()];

export const KEY_ALIASES: Readonly<Record<string, string>> = {
  shift: "caps",
  "caps shift": "caps",
  capsshift: "caps",
  control: "symbol",
  "symbol shift": "symbol",
  symbolshift: "symbol",
  sym: "symbol",
  return: "enter",
  delete: "backspace",
  break: "escape",
};

export class Keyboard {
  /** Sorted, and replaced rather than changed. */
  held: readonly string[] = [];
  /** A 1 for each closed switch. */
  stick = 0;
  private readonly halfRows = new Uint8Array(8);

  set(key: string, down: boolean): void {
    const others = this.held.filter((each) => each !== key);
    this.hold(down ? [...others, key] : others);
  }

  hold(keys: readonly string[]): void {
    this.held = keys.toSorted();
    const closed = new Set(keys.flatMap((key) => CHORDS.get(key) ?? key));
    // A PC's shift key is down for much of its punctuation, and both shifts together would mean something else.
    if (keys.some((key) => CHORDS.get(key)?.[0] === "symbol")) closed.delete("caps");
    const bits = (names: string[]): number => names.reduce((sum, name, bit) => sum | (+closed.has(name) << bit), 0);
    this.halfRows.set(HALF_ROWS.map(bits));
    this.stick = bits(STICK);
  }

  /** Five bits, 0 for a pressed key, from the half-rows whose bits in the port's high byte are 0. */
  scan(highByte: number): number {
    let pressed = 0;
    for (let row = 0; row < 8; row++) if (((highByte >> row) & 1) === 0) pressed |= this.halfRows[row];
    return pressed ^ 0x1f;
  }
}
