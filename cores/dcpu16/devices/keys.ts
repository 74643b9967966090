const PRINTABLE = Array.from({ length: 0x7e - 0x20 }, (_, index) => String.fromCharCode(0x21 + index));
const NAMED = "space enter backspace tab escape insert delete up down left right shift control".split(" ");

export const KEYS: readonly string[] = [...PRINTABLE, ...NAMED];

/** On a machine that has a drive, these put the disk in and take it out. */
export const DISK_KEYS: readonly string[] = ["insert-disk", "eject-disk"];
export const DISK_KEY_ALIASES: Readonly<Record<string, string>> = { pageup: "insert-disk", pagedown: "eject-disk" };

export const KEY_ALIASES: Readonly<Record<string, string>> = {
  " ": "space",
  return: "enter",
  esc: "escape",
  ctrl: "control",
};

export type KeyCodes = Readonly<Record<string, number | undefined>>;

export const ASCII_KEYS: KeyCodes = { space: 0x20, tab: 0x09, escape: 0x1b };
export const HIGH_ARROWS: KeyCodes = { up: 0x80, down: 0x81, left: 0x82, right: 0x83 };

/** Undefined for a key that the keyboard lacks. */
export function codeOf(key: string, named: KeyCodes): number | undefined {
  return key.length === 1 ? key.charCodeAt(0) : named[key];
}
