// pasmo and sjasmplus read some lines differently. This keeps track of which one a source was written for.
import type { Diagnostics, Place } from "../../asm/diagnostics.ts";

export const Z80_DIALECTS = ["sjasmplus", "pasmo"] as const;
export type Z80Dialect = (typeof Z80_DIALECTS)[number];

export interface Reading {
  /** Without one, the forms of both are taken, with sjasmplus's arithmetic. */
  dialect?: Z80Dialect;
  /** The user named the dialect, so it is followed even where it probably does not do what was meant. */
  exact: boolean;
  /** As pasmo's `--alocal`: a name that begins with `_` lasts until the next other label. */
  autoLocal: boolean;
}

/** Something in the source that one assembler takes and the other does not. */
export interface Sign {
  /** Completes "the source ...". */
  what: string;
  place: Place;
}

/** To pasmo any other word is a name. */
export const PASMO_DIRECTIVES: ReadonlySet<string> = new Set(
  `org equ defl db defb defm dw defw ds defs end if else endif ifdef ifndef include incbin macro endm rept irp exitm
  local proc endp public .error .warning`.split(/\s+/),
);

/** Words that other assemblers share, such as `align`, say nothing. */
const TELLING_WORDS: ReadonlyMap<string, Z80Dialect> = new Map([
  ..."proc endp local irp exitm".split(" ").map((word) => [word, "pasmo"] as const),
  ...`device page slot mmu savesna savetap savebin savetrd savehob emptytap emptytrd tapout output labelslist sldopt opt
  display dup module struct define defarray abyte abytec abytez inchob ifused ifnused`
    .split(/\s+/)
    .map((word) => [word, "sjasmplus"] as const),
]);

export const USE_PASMO = "if the source is for pasmo, set the option `dialect` to `pasmo`";

/** What one pass finds out about the source's own assembler. */
export class Signs {
  pasmo: Sign | undefined;
  sjasmplus: Sign | undefined;
  autoLocal: Sign | undefined;
  /** It has a form that pasmo refuses, so it does not matter how pasmo would read the rest. */
  notPasmo = false;
  /** It was read as the author meant it, and naming the dialect would give other bytes. */
  departed = false;
  /** Forms that sjasmplus does not have, but that others besides pasmo do. Two kinds of them make a sign. */
  private readonly slight = new Set<string>();
  private readonly doubts = new Map<Place, string>();

  saw(dialect: Z80Dialect, what: string, place: Place): void {
    this[dialect] ??= { what, place };
    this.notPasmo ||= dialect === "sjasmplus";
  }

  sawDirective(word: string, place: Place): void {
    const dialect = TELLING_WORDS.get(word);
    if (dialect) this.saw(dialect, `uses \`${word}\``, place);
    this.notPasmo ||= !PASMO_DIRECTIVES.has(word);
  }

  sawSlightly(what: string, place: Place): void {
    if (this.slight.add(what).size === 2) this.saw("pasmo", [...this.slight].join(" and "), place);
  }

  /** pasmo would give other bytes here. That is reported at the end, unless pasmo has been ruled out by then. */
  doubt(place: Place, message: string): void {
    this.doubts.set(place, message);
  }

  /** An instruction that only sjasmplus has, such as `exa`, unless it may be meant as a label. */
  sawExtraMnemonic(place: Place): void {
    this.notPasmo ||= !this.doubts.has(place);
  }

  reportDoubts(diagnostics: Diagnostics): void {
    if (!this.notPasmo) for (const [place, message] of this.doubts) diagnostics.warn(place, message, USE_PASMO);
  }
}
