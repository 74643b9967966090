/** Big-endian compilers do not say so in their assembly. Some programs show it all the same, and would go wrong here. */

/** With `-g`, GCC records its flags. */
const FLAG = /^[ \t]*\.ascii\s+"GNU C.* -meb\b/m;
/** A double whose second word is 0, as in 2.5 with the high word first. The other way round, it would be below 1e-314. */
const ROUND_DOUBLE = /^(\$LC\d+):\s+\.word\s+-?[1-9]\d{8,}\s+\.word\s+0\s*$/gm;
const DOUBLE_LOAD = /\bldc1\s+\S+,%(?:lo|gp_rel)\((\$LC\d+)\)/g;
/** One half of a load or store of a word at an unaligned address. */
const HALF = /^[ \t]*([ls]w)([lr])\s+(\$\w+),\s*(-?\d+)(\(\$\w+\))/gm;

/** The number of a line that shows a compiler's output to be big-endian. */
export function bigEndianLine(source: string): number | undefined {
  const sign = FLAG.exec(source) ?? swappedDouble(source) ?? swappedHalves(source);
  return sign && source.slice(0, sign.index).split("\n").length;
}

function swappedDouble(source: string): RegExpMatchArray | undefined {
  const loaded = new Set(Array.from(source.matchAll(DOUBLE_LOAD), ([, label]) => label));
  return [...source.matchAll(ROUND_DOUBLE)].find(([, label]) => loaded.has(label));
}

/** The partner of an `lwl` is an `lwr` 3 bytes lower in little-endian code, and 3 bytes higher in big-endian code. */
function swappedHalves(source: string): RegExpMatchArray | undefined {
  const halves = [...source.matchAll(HALF)];
  const keyOf = ([, name, , register, offset, base]: RegExpMatchArray, distance = 0): string =>
    `${name} ${register} ${Number(offset) + distance}${base}`;
  const [lefts, rights] = ["l", "r"].map((side) => halves.filter((half) => half[2] === side));
  const partners = new Set(rights.map((right) => keyOf(right)));
  return lefts.find((left) => partners.has(keyOf(left, 3)) && !partners.has(keyOf(left, -3)));
}
