import { sameLine } from "../program/file-line.ts";
import type { SourceIndex } from "../program/source-index.ts";
import type { CheckKind, Finding, Moment } from "./findings.ts";

/** An instruction, at the cycle when it was about to run. */
export interface Site {
  address: number;
  cycle: number;
}

export const NOWHERE = -1;
/** Of each kind. More than this would bury the first ones, which are often the reason for the rest. */
export const MOST_FINDINGS = 20;

/** Gathers findings: only of the kinds that were asked for, and once for each line. */
export class FindingLog {
  findings: Finding[] = [];
  private readonly source: SourceIndex;
  /** The instructions that need no further report, for each kind that is wanted. */
  private readonly settled: Map<CheckKind, Set<number>>;

  constructor(source: SourceIndex, kinds: readonly CheckKind[]) {
    this.source = source;
    this.settled = new Map(kinds.map((kind) => [kind, new Set()]));
  }

  /** True the first time that a wanted kind is seen at an instruction, so that a loop words its message only once. */
  isNew(kind: CheckKind, address: number): boolean {
    const settled = this.settled.get(kind);
    if (!settled || settled.has(address)) return false;
    settled.add(address);
    return true;
  }

  /** `word` is given the name of the cause's line, such as "line 7", if it has one. */
  add(kind: CheckKind, site: Site, cause: Site | undefined, word: (causeLine?: string) => string): Finding | undefined {
    const [here, earlier] = [this.momentOf(site), cause && this.momentOf(cause)];
    if (!here) return undefined;
    const message = word(earlier && `line ${earlier.line}${earlier.file === here.file ? "" : ` of ${earlier.file}`}`);
    const ofKind = this.findings.filter((each) => each.kind === kind);
    const repeats = (each: Finding): boolean =>
      sameLine(each, here) && (kind !== "saved-register" || each.message === message);
    if (ofKind.length >= MOST_FINDINGS || ofKind.some(repeats)) return undefined;
    this.findings.push({ kind, message, ...here, ...(earlier && { cause: earlier }) });
    return this.findings.at(-1);
  }

  withdraw(finding: Finding | undefined): void {
    this.findings = this.findings.filter((each) => each !== finding);
  }

  private momentOf({ address, cycle }: Site): Moment | undefined {
    const span = this.source.spanAt(address);
    return span && { file: span.file, line: span.line, cycle };
  }
}
