/** Set well above real use, so that no input can hang the host or exhaust its memory. See docs/limits.md. */
export const LIMITS = {
  sourceBytes: 8 * 1024 * 1024,
  /** Of all the files of one assembly, as written. */
  sourceTokens: 3_000_000,
  /** A whole picture may be one line. */
  lineTokens: 600_000,
  /** Includes, macro calls and repeats, inside one another. */
  nesting: 100,
  /** What one assembly may read, counting each expansion and each pass afresh. */
  expandedTokens: 12_000_000,
  /** What a macro call and a faulty statement count for among those, since both are slow. */
  callTokens: 24,
  errorTokens: 100,
  expandedLineTokens: 100_000,
  expressionDepth: 200,
  passes: 24,
  diagnostics: 200,
  /** Of any file that is read. */
  fileBytes: 64 * 1024 * 1024,
  /** Of an ELF program: its code, and the values that may be read from its tables, counting a kept one several times. */
  elfCodeBytes: 16 * 1024 * 1024,
  elfReads: 20_000_000,
  /** For its own variables, and as much again for its heap. */
  linuxMemoryBytes: 128 * 1024 * 1024,
  /** The highest line number that its debugging information may give. */
  sourceLines: 200_000,
  specBytes: 1024 * 1024,
  /** How many times over YAML aliases may repeat a spec's content. */
  specAliases: 1000,
  /** Values in a spec's steps, once cases and sequences are filled in. */
  specValues: 1_000_000,
  /** Steps that one scenario may take, counting repeats. */
  scenarioSteps: 1_000_000,
  /** Tries of one wait with `every`. After them it tries once a frame. */
  waitTries: 1_000_000,
  /** What a program may print during one `call` or `until`. */
  waitCharacters: 8 * 1024 * 1024,
  /** Values that one entry of a `memory` map may stand for. */
  memoryValues: 1024 * 1024,
  consoleCharacters: 4 * 1024 * 1024,
  /** What a zip, a link or a packed snapshot may unpack to. */
  unpackedBytes: 64 * 1024 * 1024,
} as const;
