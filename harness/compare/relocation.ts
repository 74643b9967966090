import type { Emulator } from "../emulator/emulator.ts";

/** Whether a number of one program and a number of the other are equal, or are one address that has moved. */
export type Alike = (mine?: number, theirs?: number) => boolean;

const HEX_NUMBER = /((?:0x|\$)[\da-f]{4,})/i;

/** An address moves with the nearest label before it that both programs have. */
export function relocation({ program: from }: Emulator, { program: to }: Emulator): Alike {
  const { labels, symbols, segments, sourceMap } = from;
  const shared = labels
    .filter((name) => Object.hasOwn(to.symbols, name))
    .map((name) => ({ address: symbols[name], shift: to.symbols[name] - symbols[name] }))
    .sort((x, y) => x.address - y.address);
  const extents = [...segments.map(({ address, data }) => ({ address, size: data.length })), ...sourceMap];
  return (mine, theirs) => {
    if (mine === theirs) return true;
    if (mine === undefined || theirs === undefined) return false;
    // The start of one array is also the end of the one before it, and an address may be meant as either.
    const before = shared.findLast(({ address }) => address < mine)?.address;
    const moved = shared.some(
      ({ address, shift }) => (address === mine || address === before) && mine + shift === theirs,
    );
    return moved && extents.some(({ address, size }) => mine >= address && mine <= address + size);
  };
}

/** Whether two instructions differ only in addresses, as of `table+1`, that have moved with their labels. */
export function onlyMoved(mine: string, theirs: string, alike: Alike): boolean {
  const [parts, others] = [mine.split(HEX_NUMBER), theirs.split(HEX_NUMBER)];
  const number = (text: string): number => Number(text.replace("$", "0x"));
  return (
    parts.length === others.length &&
    parts.every((part, index) => (index % 2 ? alike(number(part), number(others[index])) : part === others[index]))
  );
}
