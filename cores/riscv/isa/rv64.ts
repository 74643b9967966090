/** Recognises the instructions that only 64-bit RISC-V has, so that a fault can say what is wrong. */

// biome-ignore format: one family to a line
const RV64_ONLY: readonly (readonly [name: string, mask: number, encoding: number])[] = [
  ["ld", 0x707f, 0x3003], ["lwu", 0x707f, 0x6003], ["sd", 0x707f, 0x3023],
  ["addiw", 0x707f, 0x001b], ["slliw", 0xfe00707f, 0x101b], ["srliw", 0xfe00707f, 0x501b], ["sraiw", 0xfe00707f, 0x4000501b],
  ["addw", 0xfe00707f, 0x003b], ["subw", 0xfe00707f, 0x4000003b],
  ["sllw", 0xfe00707f, 0x103b], ["srlw", 0xfe00707f, 0x503b], ["sraw", 0xfe00707f, 0x4000503b],
  ["mulw", 0xfe00707f, 0x0200003b], ["divw", 0xfe00707f, 0x0200403b], ["divuw", 0xfe00707f, 0x0200503b],
  ["remw", 0xfe00707f, 0x0200603b], ["remuw", 0xfe00707f, 0x0200703b],
  ["a shift by 32 or more", 0xbe00307f, 0x02001013],
  ["an atomic access to 64 bits", 0x707f, 0x302f],
  ["a conversion to or from a 64-bit integer", 0xede0007f, 0xc0200053],
  ["fmv.x.d", 0xfff0707f, 0xe2000053], ["fmv.d.x", 0xfff0707f, 0xf2000053],
  ["c.subw", 0xfc63, 0x9c01], ["c.addw", 0xfc63, 0x9c21],
  ["a shift by 32 or more", 0xf003, 0x1002], ["a shift by 32 or more", 0xf803, 0x9001],
];

/** A mnemonic, or a few words for a family. */
export function rv64Name(word: number): string | undefined {
  return RV64_ONLY.find(([, mask, encoding]) => (word & mask) === (encoding | 0))?.[0];
}
