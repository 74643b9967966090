import type { ProgramInput } from "../backend.ts";
import { LIMITS } from "../limits.ts";
import { type Content, pathBeside } from "../support/files.ts";
import { type DecodedText, decodeText, looksBinary } from "../support/text.ts";
import { FatalSourceError, type Place, SourceError, startOf } from "./diagnostics.ts";
import { type Lexer, type Spelling, tokensOf } from "./lexer.ts";
import type { Line } from "./tokens.ts";

export interface SourceFile extends DecodedText {
  path: string;
  /** Of all its lines, without the comments. */
  spellings: Spelling[];
  /** For each line, the index just past its last spelling. */
  lineEnds: number[];
}

/** Making the tokens again for each pass is quicker than keeping them. Blank and comment-only lines are left out. */
export function* linesOf({ path, spellings, lineEnds }: SourceFile): Generator<Line> {
  for (let at = 0, start = 0; at < lineEnds.length; start = lineEnds[at++]) {
    if (lineEnds[at] > start) yield tokensOf(spellings, start, lineEnds[at], path, at + 1);
  }
}

/** The folders to try, in order: that of the file which asks, and that of the main file. */
export type SearchPath = readonly ("own" | "main")[];

/** What a line takes in memory apart from its tokens, in tokens. */
const LINE_COST = 4;

/** The files of one assembly, each read and split into tokens once however many passes there are. */
export class Sources {
  readonly opened = new Map<string, SourceFile>();
  private readonly input: ProgramInput;
  private readonly lexer: Lexer;
  private readonly searchPath: SearchPath;
  private readonly known = new Map<string, Spelling>();
  private characters = 0;
  private writtenTokens = 0;
  private tokens = 0;

  constructor(input: ProgramInput, lexer: Lexer, searchPath: SearchPath = ["own"]) {
    this.searchPath = searchPath;
    this.input = input;
    this.lexer = lexer;
  }

  read(name: string, from: Place): Content {
    const content = this.contentOf(this.pathOf(name, from));
    if (content === undefined) throw new SourceError(from, `cannot find the file "${name}"`);
    return content;
  }

  open(name: string, from: Place): SourceFile {
    const path = this.pathOf(name, from);
    let file = this.opened.get(path);
    if (!file) {
      file = this.split(path, this.read(name, from), from);
      this.opened.set(path, file);
    }
    return file;
  }

  /** One token may be a long text, so counting tokens alone would let a macro or a constant run away with it. */
  chargeFor(line: Line, place: Place): void {
    let work = 1;
    for (let at = 0; at < line.length; at++) work += 1 + (line[at].text.length >> 3) * 2;
    this.charge(work, place);
  }

  /** Counts work against the limit that stops a macro or a repeat from running away. */
  charge(tokens: number, place: Place): void {
    this.tokens += tokens;
    if (this.tokens <= LIMITS.expandedTokens) return;
    const limit = `${LIMITS.expandedTokens / 1e6} million tokens`;
    throw new FatalSourceError(place, `macros, repeats and includes expand to more than ${limit}`);
  }

  private pathOf(name: string, from: Place): string {
    const paths = this.searchPath.map((folder) => pathBeside(folder === "own" ? from.file : this.input.name, name));
    if (new Set(paths).size === 1) return paths[0];
    return paths.find((path) => this.opened.has(path) || this.contentOf(path) !== undefined) ?? paths[0];
  }

  private contentOf(path: string): Content | undefined {
    return path === this.input.name ? this.input.content : this.input.files.read(path);
  }

  private split(path: string, content: Content, from: Place): SourceFile {
    this.characters += content.length;
    if (this.characters > LIMITS.sourceBytes) {
      throw new FatalSourceError(from, `${path} takes the source past the limit of ${LIMITS.sourceBytes >> 20} MB`);
    }
    if (looksBinary(content)) throw new FatalSourceError(from, `${path} is a binary file, not assembly source`);
    const decoded = decodeText(content);
    const spellings: Spelling[] = [];
    const lines = this.lexer.prepare(decoded.text).split("\n");
    const lineEnds = lines.map((text, index) => this.spell(text, spellings, path, index + 1));
    return { ...decoded, path, spellings, lineEnds };
  }

  /** Returns the new length of `spellings`. A file of short lines or items fills the heap before it is too many bytes. */
  private spell(text: string, spellings: Spelling[], file: string, line: number): number {
    // Any character may turn out to be a token.
    if (this.writtenTokens + text.length > LIMITS.sourceTokens) {
      const message = `the source goes past the limit of ${LIMITS.sourceTokens / 1e6} million tokens`;
      throw new FatalSourceError({ ...startOf(file), line }, message);
    }
    const start = spellings.length;
    this.lexer.spell(text, this.known, spellings);
    const count = spellings.length - start;
    if (count > LIMITS.lineTokens) {
      throw new FatalSourceError({ ...startOf(file), line }, `this line has more than ${LIMITS.lineTokens} tokens`);
    }
    this.writtenTokens += count + LINE_COST;
    if (count > 0 && spellings[spellings.length - 1].kind === "comment") spellings.pop();
    return spellings.length;
  }
}
