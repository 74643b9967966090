/** Chooses the model and the ROM for a program whose options leave them open, and says why. */
import type { Options } from "../options.ts";
import { cached } from "../support/collections.ts";
import type { Files } from "../support/files.ts";
import { ASK_FOR_128K } from "./board.ts";
import { planLoad } from "./formats/load-plan.ts";
import type { CodeBlock, SpectrumFile } from "./formats/types.ts";
import { LoadError, loadCode, loadFile, loadRom, type PowerOn, readRom, type Settings } from "./load.ts";
import { BANK_SIZE, firstBankAt, RAM_START } from "./memory-map.ts";
import { GET_BASIC } from "./rom/faults.ts";
import { type Trial, tryOut } from "./trial.ts";

/** The names under which a BASIC is looked for: the user's own, and then OpenSE. */
const BASIC_NAMES = ["basic.rom", "opense"];
/** Ten seconds for a tape, and two for the rest. */
const [TAPE_FRAMES, BRIEF_FRAMES] = [500, 100];
const INTERRUPT_HANDLER = 0x38;

export interface Chosen extends PowerOn {
  picked: Options;
}

export function chooseForCode(blocks: readonly CodeBlock[], entry: number, settings: Settings): Chosen {
  const load = (each: Settings): PowerOn => loadCode(blocks, entry, each);
  const on48K = { ...settings, model: 48 as const };
  const isBanked = blocks.some(({ address, bank }) => bank !== undefined && bank !== firstBankAt(address));
  if (isBanked && settings.model === 48)
    throw new LoadError("the source fills banks that a 48K does not have", ASK_FOR_128K);
  const reason = settings.pagedBank !== undefined || isBanked ? "the source is written for a 128K" : undefined;
  // Source is built at every edit, so it is tried only if it names a port that a 128K has.
  const trial = () => (blocks.some(namesPort0xFD) ? tryOut(load(on48K), BRIEF_FRAMES) : undefined);
  return withModel(load, settings, reason, trial);
}

export function chooseForRom(rom: Uint8Array, settings: Settings): Chosen {
  return withModel(loadRom, { ...settings, rom }, undefined, () => undefined);
}

export function chooseForFile(file: SpectrumFile, settings: Settings, files: Files): Chosen {
  const frames = file.kind === "tape" ? TAPE_FRAMES : BRIEF_FRAMES;
  const trialWith = cached((rom: Settings["rom"]) => tryOut(loadFile(file, { ...settings, rom, model: 48 }), frames));
  const need = settings.rom ? undefined : needForBasic(file, settings, () => trialWith(undefined));
  const name = need && BASIC_NAMES.find((each) => files.read(each) !== undefined);
  const basic = name ? readRom(name, files) : undefined;
  // A call to a routine that this ROM lacks too would only reset it, which says less than our fault does.
  const helps = basic && (need !== CALLS_MORE_OF_THE_ROM || trialWith(basic).inOwnCode);
  const rom = helps ? basic : settings.rom;
  const trial = () => (file.kind === "tape" ? trialWith(rom) : undefined);
  const chosen = withModel((each) => loadFile(file, each), { ...settings, rom }, reasonFor128K(file), trial);
  if (helps) {
    const notes = [`picked rom: ${name}, because ${need}`, ...chosen.notes];
    return { ...chosen, notes, picked: { ...chosen.picked, rom: name } };
  }
  if (need === GOES_ON_IN_BASIC) chosen.notes.push(`${need}, which the built-in ROM does not have; ${GET_BASIC}`);
  return chosen;
}

const CALLS_MORE_OF_THE_ROM = "the program calls a routine that the built-in ROM does not have";
const GOES_ON_IN_BASIC = "the tape's loader continues in BASIC";

function needForBasic(file: SpectrumFile, { start }: Settings, trial: () => Trial): string | undefined {
  if (file.kind === "screen") return undefined;
  if (file.kind === "snapshot") {
    const { image } = file;
    if (image.paging === undefined) return trial().faulted ? CALLS_MORE_OF_THE_ROM : undefined;
    const inRom = image.registers.pc < RAM_START && image.registers.pc !== INTERRUPT_HANDLER;
    return inRom ? "the snapshot was taken inside the ROM" : undefined;
  }
  if (start === "prompt") return "`start: prompt` needs BASIC";
  const plan = planLoad(file.tape);
  if (!plan) return "the tape needs BASIC";
  if (plan.afterwards === "loads") return GOES_ON_IN_BASIC;
  // On the 48K of a trial, its banks would lie on top of each other.
  if (plan.paging !== undefined) return undefined;
  if (plan.afterwards && trial().returned) return GOES_ON_IN_BASIC;
  return trial().faulted ? CALLS_MORE_OF_THE_ROM : undefined;
}

function reasonFor128K(file: SpectrumFile): string | undefined {
  if (file.kind === "snapshot") return file.image.paging === undefined ? undefined : "the snapshot is of a 128K";
  if (file.kind === "screen") return undefined;
  if (file.for128K) return "the tape says that it uses a 128K";
  return planLoad(file.tape)?.paging === undefined ? undefined : "the tape's loader switches banks of memory";
}

function withModel(
  load: (settings: Settings) => PowerOn,
  settings: Settings,
  evident: string | undefined,
  tryOn48K: () => Trial | undefined,
): Chosen {
  if (settings.model) return { ...load(settings), picked: { model: String(settings.model) } };
  const known = (settings.rom?.length ?? 0) > BANK_SIZE ? "the ROM file holds a 128K's two ROMs" : evident;
  const trial = known ? undefined : tryOn48K();
  const reason = trial?.pages ? "the program switched banks of memory in a trial run" : known;
  const model = reason ? 128 : 48;
  const powerOn = load({ ...settings, model });
  if (reason) powerOn.notes.unshift(`picked model: 128, because ${reason}`);
  else if (trial?.usesAy) powerOn.notes.push(`the program writes to the AY sound chip; to hear it, ${ASK_FOR_128K}`);
  return { ...powerOn, picked: { model: String(model) } };
}

/** By `ld bc,nn`, `ld c,n` or `out (n),a`. Paging and the AY are all at ports that end in 0xFD. */
function namesPort0xFD({ bytes }: CodeBlock): boolean {
  for (let at = bytes.indexOf(0xfd); at >= 0; at = bytes.indexOf(0xfd, at + 1)) {
    if ([0x01, 0x0e, 0xd3].includes(bytes[at - 1])) return true;
  }
  return false;
}
