// Works out how a RISC-V program's machine is set up, from its options and its source.

import type { Assembly } from "../backend.ts";
import { chooseHost, type HostPick } from "../mars/choose-host.ts";
import { type RunSettings, runSettingsOf } from "../mars/options.ts";
import type { ToolSettings } from "../mars/surroundings.ts";
import type { Options } from "../options.ts";
import type { PixelBytes } from "./devices/brasilia.ts";
import { type LedMatrixSize, layoutOf, type Platform } from "./dialects.ts";
import { BRASILIA_CLOCK_HZ, type HOSTS } from "./options.ts";
import { surveyOf } from "./survey.ts";

/** Ecalls that open a file: RARS's, Linux's and Venus's. */
const OPENERS = { a7: [1024, 56], venus: [13] };

export interface RiscvSettings extends ToolSettings, RunSettings {
  platform: Platform;
  host: (typeof HOSTS)[number];
  ledMatrix: LedMatrixSize;
  pixelBytes: PixelBytes;
}

export interface MachineChoice {
  settings: RiscvSettings;
  notes: string[];
  picked: Options;
  opensFiles: boolean;
}

export function ledMatrixOf(options: Options): LedMatrixSize {
  return { width: options.ledWidth as number, height: options.ledHeight as number };
}

export function chooseMachine(assembly: Assembly, platform: Platform, options: Options): MachineChoice {
  const layout = layoutOf(platform);
  const survey = surveyOf(assembly, platform, layout);
  const { notes, picked, ...tools } = chooseHost(assembly, options, layout, survey, ownHost(assembly, platform));
  const settings: RiscvSettings = {
    ...tools,
    platform,
    ledMatrix: ledMatrixOf(options),
    pixelBytes: options.wordPixels ? 4 : 1,
    ...runSettingsOf(options, platform.brasilia ? BRASILIA_CLOCK_HZ : undefined),
  };
  const openers = platform.dialect === "venus" ? OPENERS.venus : OPENERS.a7;
  const opensFiles = [undefined, ...openers].some((number) => survey.services.has(number));
  return { settings, notes, picked: platform.brasilia ? { ...picked, clock: settings.clockHz } : picked, opensFiles };
}

function ownHost({ sources }: Assembly, { dialect, brasilia }: Platform): HostPick<"leds" | "brasilia"> | undefined {
  if (brasilia) return { host: "brasilia", because: "the source is for the University of Brasília's devices" };
  const named = Object.values(sources).some((text) => /\b(LED_MATRIX|D_PAD|SWITCHES)_0_|\b0xf0000/i.test(text));
  return dialect === "ripes" && named ? { host: "leds", because: "the source uses Ripes's devices" } : undefined;
}
