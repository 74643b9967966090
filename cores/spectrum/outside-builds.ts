/** Programs that another tool built: Intel HEX files, and the names and lines that go with any image. */
import { bareAssembly, failedAssembly } from "../asm/assemble.ts";
import { SourceError } from "../asm/diagnostics.ts";
import type { Assembly, Backend, ProgramInput } from "../backend.ts";
import { SYMBOLS_OPTION } from "../debug-info.ts";
import type { Options } from "../options.ts";
import { type Content, extensionOf } from "../support/files.ts";
import { decodeText } from "../support/text.ts";
import { describeBuild } from "../z80/builds/describe.ts";
import { isFromC, linesOf } from "../z80/builds/description.ts";
import { looksLikeIntelHex, readIntelHex } from "../z80/builds/intel-hex.ts";
import { type Loaded, loadedCode, orRefusal, spectrum } from "./backend.ts";
import { settingsFrom } from "./load.ts";
import { RAM_START } from "./memory-map.ts";

/** It is apart from `spectrum` so that the viewer's first page does not have to load the readers. */
export const spectrumWithOutsideBuilds: Backend<Loaded> = {
  ...spectrum,
  extensions: [...spectrum.extensions, ".ihx"],
  options: { ...spectrum.options, ...SYMBOLS_OPTION },
  recogniseImage: isIntelHex,
  assemble(input, options) {
    try {
      const isHex = extensionOf(input.name) === ".ihx" || isIntelHex(input.content);
      return isHex ? loadIntelHex(input, options) : withNames(spectrum.assemble(input, options), input, options);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      return { assembly: failedAssembly(error.place, error.message, error.hint) };
    }
  },
};

function isIntelHex(content: Content): boolean {
  return looksLikeIntelHex(decodeText(content.slice(0, 600)).text);
}

function withNames(loaded: Loaded, input: ProgramInput, options: Options): Loaded {
  const { assembly, notes: earlier = [] } = loaded;
  if (!assembly.ok) return loaded;
  if (Object.keys(assembly.sources).length > 0) {
    const ignored = "the option `symbols` is ignored, because source has its own names";
    return options.symbols === undefined ? loaded : { ...loaded, notes: [...earlier, ignored] };
  }
  const found = describeBuild(input, options.symbols as string | undefined, assembly.segments);
  if (!found) return loaded;
  const { notes, ...described } = found;
  const start = described.symbols.__head ?? described.sourceMap[0]?.address;
  if (extensionOf(input.name) === ".bin" && start !== undefined && start < Number(options.origin)) {
    notes.push(`the program was built for a lower address; set the option \`origin\` to \`${start}\``);
  }
  return { ...loaded, assembly: { ...assembly, ...described }, notes: [...earlier, ...notes] };
}

function loadIntelHex(input: ProgramInput, options: Options): Loaded {
  const { name, content, files } = input;
  const { segments, entry } = readIntelHex(name, linesOf(name, decodeText(content).text));
  const { assembly, notes } = withNames({ assembly: bareAssembly(segments) }, input, options);
  // SDCC's own start-up code takes the ROM's place. Anything else would be loaded and called by BASIC.
  const start = options.start ?? (segments[0].address < RAM_START ? "direct" : "usr");
  return orRefusal(name, () => {
    const settings = settingsFrom({ ...options, start }, files);
    const loaded = loadedCode(name, bareAssembly(segments), entry ?? entryOf(assembly), settings);
    return { ...loaded, assembly, notes, picked: { start } };
  });
}

/** The lowest address, unless a C function is there: then there is no start-up code, and `main` is called. */
function entryOf({ segments: [{ address }], symbols, debugInfo }: Assembly): number {
  const fromC = Object.keys(symbols).filter((name) => isFromC(name) && name !== "_start");
  const isInC = fromC.some((name) => symbols[name] === address) || debugInfo?.functions[0]?.address === address;
  return isInC && symbols.start !== address ? (symbols.main ?? address) : address;
}
