const REGISTER = "(?:[abcdehlir]|bc|de|hl|sp|i[xy][hl]?)";

/** Only forms that no MIPS, DCPU-16 or Python line can take: `add a,b` and `set a,1` are DCPU-16's too. */
const STATEMENTS = [
  String.raw`ld\s+(?:${REGISTER}|\([^,]+\))\s*,\s*[^\s]`,
  String.raw`(?:djnz|jp|rst|defb|defw|defm|defs)\s+[\w.$#("'-]`,
  String.raw`(?:jr|call|ret)\s+(?:n?[zc]|p[oe]?|m)\s*(?:,|$)`,
  String.raw`(?:push|pop|inc|dec)\s+(?:af|bc|de|hl|ix|iy|\(hl\))$`,
  String.raw`(?:inc|dec|xor|or|cp|sla|srl|rlc|rrc|rl|rr)\s+[abcdehl]$`,
  String.raw`(?:add|adc|sbc|ex)\s+(?:hl|de|ix|iy|af|\(sp\))\s*,`,
  String.raw`out\s+\([^,]+\)\s*,\s*[abcdehl0]$`,
  String.raw`in\s+[abcdehl]\s*,\s*\(`,
  String.raw`(?:ldir|lddr|cpir|exx|rlca|rrca|rla|rra|scf|ccf|reti|im\s+[012])$`,
  String.raw`(?:adc|sbc)\s+a\s*,`,
  String.raw`(?:bit|res)\s+[0-7]\s*,`,
  String.raw`[a-z]{2,3}\s[^#]*\((?:hl|i[xy]\s*(?:[-+][^()]*)?)\)(?:\s*,\s*\w+)?$`,
  String.raw`org\s+(?:[#$][\da-f]{4}|\d[\da-f]*h|[2-6]\d{4})$`,
  String.raw`device\s+zxspectrum`,
  String.raw`include\s+"[^"]+\.(?:asm|z80|a80|inc)"$`,
];
const Z80_LINE = new RegExp(String.raw`^(?:[\w.@]+:\s*|[\w.@]+\s+)?(?:${STATEMENTS.join("|")})`, "i");
const LONGEST_LINE = 200;

/** How many of the lines could only be Z80 assembly. */
export function recogniseZ80(lines: readonly string[]): number {
  return lines.filter((line) => {
    const code = line.slice(0, LONGEST_LINE).split(";", 1)[0].trim();
    // MIPS has an `ld` too, but always with a `$` register first; Python has `x or b`.
    return Z80_LINE.test(code) && !/^\w+\s+or\s/.test(code);
  }).length;
}

const INSTRUCTION_IN_TEXT = /\s(?:ld|out|in|add|ex)\s+[\w()#$+]+,\S|\s(?:jr|jp|djnz|call|inc|dec|push|pop)\s+\w/gi;

/** Whether a text is one line, with more instructions on it than a line can hold. */
export function hasLostItsLineBreaks(text: string): boolean {
  const line = text.trim();
  if (line.includes("\n")) return false;
  const stretches = line.slice(0, 10 * LONGEST_LINE).split(":");
  return stretches.some((stretch) => (` ${stretch}`.match(INSTRUCTION_IN_TEXT)?.length ?? 0) > 2);
}
