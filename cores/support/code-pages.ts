/** File names in zips and on disks are bytes, in a code page that nothing states. */

const DOS_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ";
/** The upper halves of the DOS code pages that `TextDecoder` lacks. */
const DOS_PAGES: Readonly<Record<string, string>> = {
  437: `${DOS_LETTERS}¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\xa0`,
  850: `${DOS_LETTERS}ø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\xad±‗¾¶§÷¸°¨·¹³²■\xa0`,
  852: "ÇüéâäůćçłëŐőîŹÄĆÉĹĺôöĽľŚśÖÜŤťŁ×čáíóúĄąŽžĘę¬źČş«»░▒▓│┤ÁÂĚŞ╣║╗╝Żż┐└┴┬├─┼Ăă╚╔╩╦╠═╬¤đĐĎËďŇÍÎě┘┌█▄ŢŮ▀ÓßÔŃńňŠšŔÚŕŰýÝţ´\xad˝˛ˇ˘§÷¸°¨˙űŘř■\xa0",
};
/** The names that `TextDecoder` has for Windows' numbers. */
const LABELS: Readonly<Record<string, string>> = {
  866: "ibm866",
  932: "shift_jis",
  936: "gbk",
  949: "euc-kr",
  950: "big5",
  65001: "utf-8",
};

/** For code pages with two bytes to a character: whether these two are a character in everyday use. */
const IS_COMMON: Readonly<Record<string, (first: number, second: number) => boolean>> = {
  936: (first, second) => first >= 0xb0 && first <= 0xd7 && second >= 0xa1,
  950: (first) => first >= 0xa4 && first <= 0xc6,
  932: (first) => first === 0x82 || first === 0x83 || (first >= 0x88 && first <= 0x98),
  949: (first, second) => first >= 0xb0 && first <= 0xc8 && second >= 0xa1,
};

/** Of guesses that read equally well, the earlier one is taken. */
export const ZIP_GUESSES: readonly string[] = ["850", "866", "936", "950", "932", "949", "852", "437"];
export const DISK_GUESSES: readonly string[] = ["1252", ...ZIP_GUESSES];

/** `page` is a number, such as 850 or cp850, or a name, such as gbk. Undefined if the bytes or the page are not valid. */
export function decodeIn(page: string, bytes: Uint8Array): string | undefined {
  const number = page.toLowerCase().replace(/^(cp|ibm|windows)-?/, "");
  const upper = Object.hasOwn(DOS_PAGES, number) ? DOS_PAGES[number] : undefined;
  if (upper) return Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : upper[byte - 128])).join("");
  try {
    const label = /^\d+$/.test(number) ? (LABELS[number] ?? `windows-${number}`) : page;
    return new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Each name as UTF-8 if it is that, and else in the guess in which it reads best. Accents come out composed. */
export function decodeNames(names: readonly Uint8Array[], guesses: readonly string[]): string[] {
  const utf8 = names.map((name) => decodeIn("utf-8", name));
  const others = names.filter((_, index) => utf8[index] === undefined);
  // Names mostly come from one computer, so the others decide where one name reads well in several code pages.
  const totals = new Map(guesses.map((page) => [page, others.reduce((sum, name) => sum + oddness(page, name), 0)]));
  const ranked = guesses.toSorted((a, b) => (totals.get(a) as number) - (totals.get(b) as number));
  const guess = (name: Uint8Array): string => {
    const scores = ranked.map((page) => oddness(page, name));
    return decodeIn(ranked[scores.indexOf(Math.min(...scores))], name) ?? (decodeIn("437", name) as string);
  };
  return names.map((name, index) => (utf8[index] ?? guess(name)).normalize());
}

const IMPOSSIBLE = 1000;

/** How much in a name nobody would write, if it is read in this code page. */
function oddness(page: string, name: Uint8Array): number {
  const text = decodeIn(page, name);
  if (text === undefined) return IMPOSSIBLE;
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  if (Object.hasOwn(IS_COMMON, page)) {
    let rare = 0;
    for (let at = 0; at < name.length; at++) {
      if (name[at] < 128) continue;
      if (!IS_COMMON[page](name[at], name[at + 1])) rare += 2;
      at++;
    }
    return rare + count(/[a-z]\P{ASCII}(?!\P{ASCII})/giu);
  }
  const signs = count(/[^\p{ASCII}\p{Script=Latin}\p{Script=Cyrillic}]|[ªºƒ]/gu);
  const mixedScripts = count(/[a-z]\p{Script=Cyrillic}|\p{Script=Cyrillic}[a-z]/giu);
  const innerCapitals = count(/\p{Ll}(?![A-Z])\p{Lu}/gu);
  const accentsInARow = count(/(?=[\u00c0-\u024f]{3})/g);
  return 3 * signs + 2 * mixedScripts + innerCapitals + accentsInARow;
}
