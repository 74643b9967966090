import { KEYS } from "./wired.ts";

const FILLER = /^(?:pin|btn|button|switch|sw|key|ke|gpio)|(?:pin|btn|button|switch|key)$/;
// biome-ignore format: a table
const OTHER_NAMES: ReadonlyMap<string, string> = new Map(Object.entries({
  u: "up", l: "left", r: "right", dn: "down", fire: "a", jump: "a",
  sel: "select", ok: "select", ctrl: "select", center: "select", centre: "select",
}));

/** `btnLeft2` gives btn, left and 2. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).map((word) => word.toLowerCase());
}

/** In lower case, without underscores and without the words that only say that it is a button. */
export function coreOf(name: string): string {
  let core = wordsOf(name).join("");
  while (FILLER.test(core)) core = core.replace(FILLER, "");
  return core;
}

/** The key that a button's name in a program means: `btn_left`, `keL` and `player_left` are all `left`. */
export function keyForName(name: string): string | undefined {
  const core = coreOf(name);
  const longWord = wordsOf(name).find((word) => word.length > 1 && KEYS.includes(word));
  return KEYS.includes(core) ? core : (OTHER_NAMES.get(core) ?? longWord);
}
