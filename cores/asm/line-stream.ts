import { LIMITS } from "../limits.ts";
import { FatalSourceError, type Place, SourceError } from "./diagnostics.ts";
import { linesOf, type SourceFile, type Sources } from "./sources.ts";
import type { Line } from "./tokens.ts";

interface Frame {
  kind: "file" | "macro" | "repeat";
  name: string;
  from: Place;
  lines: Iterator<Line>;
  /** Where the outermost macro that this frame is part of was called. */
  macroCall: Place | undefined;
}

/** The lines still to be assembled. Includes, macro calls and repeats all put lines in front of the rest. */
export class LineStream {
  private readonly frames: Frame[] = [];
  private readonly sources: Sources;

  constructor(sources: Sources) {
    this.sources = sources;
  }

  next(): Line | undefined {
    while (this.frames.length > 0) {
      const line = this.nextInFrame();
      if (line) return line;
      this.frames.pop();
    }
    return undefined;
  }

  include(name: string, from: Place): SourceFile {
    const file = this.sources.open(name, from);
    if (this.isInside("file", file.path)) throw new SourceError(from, `"${name}" includes itself`);
    // Blank lines are work too, or a repeat could include a file of them for ever.
    this.sources.charge(file.lineEnds.length >> 3, from);
    this.insert("file", file.path, linesOf(file), from);
    return file;
  }

  /** `lines` may be a generator. It is asked for a line only when the one before has been assembled. */
  insert(kind: Frame["kind"], name: string, lines: Iterable<Line>, from: Place): void {
    if (this.frames.length > LIMITS.nesting) {
      throw new FatalSourceError(from, `macros, repeats and includes nest more than ${LIMITS.nesting} deep`);
    }
    if (kind === "macro") this.sources.charge(LIMITS.callTokens, from);
    const macroCall = this.macroCall ?? (kind === "macro" ? from : undefined);
    this.frames.push({ kind, name, from, lines: lines[Symbol.iterator](), macroCall });
  }

  /**
   * Takes the body of the block that `opener` began, unassembled, and drops its closing line.
   * `nesting` gives 1 for a line that opens an inner block, -1 for one that closes a block, and 0 otherwise.
   */
  readBlock(opener: Place, closer: string, nesting: (line: Line) => number): Line[] {
    const body: Line[] = [];
    let depth = 1;
    for (let line = this.nextInFrame(); line; line = this.nextInFrame()) {
      depth += nesting(line);
      if (depth === 0) return body;
      body.push(line);
    }
    throw new SourceError(opener, `this block has no \`${closer}\``);
  }

  isInside(kind: Frame["kind"], name: string): boolean {
    return this.frames.some((frame) => frame.kind === kind && frame.name === name);
  }

  /** Where the outermost macro being expanded was called, if one is. */
  get macroCall(): Place | undefined {
    return this.frames.at(-1)?.macroCall;
  }

  /** 0 in the main file, 1 in a file that it includes, and so on. */
  get includeLevel(): number {
    return this.frames.filter(({ kind, name }) => kind === "file" && name !== "").length - 1;
  }

  /** Drops the rest of the innermost expansion. False if there is none. */
  leaveExpansion(): boolean {
    const index = this.frames.findLastIndex((frame) => frame.kind !== "file");
    if (index >= 0) this.frames.length = index;
    return index >= 0;
  }

  /** Drops everything. */
  end(): void {
    this.frames.length = 0;
  }

  private nextInFrame(): Line | undefined {
    const frame = this.frames[this.frames.length - 1];
    for (let step = frame.lines.next(); !step.done; step = frame.lines.next()) {
      this.sources.chargeFor(step.value, frame.from);
      // Substituting an empty argument can leave a line with nothing on it.
      if (step.value.length > 0) return step.value;
    }
    return undefined;
  }
}
