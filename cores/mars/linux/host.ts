/** Works out what a compiled program is attached to. It has MARS's devices, as assembly has. */
import type { Assembly } from "../../backend.ts";
import type { Options } from "../../options.ts";
import { chooseHost, type HostChoice } from "../choose-host.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";
import type { MemoryLayout } from "../memory-map.ts";
import { COMMON_HOSTS } from "../surroundings.ts";
import { Survey } from "../survey.ts";
import { widened } from "./layout.ts";

export function chooseLinuxHost(
  assembly: Assembly,
  options: Options,
  layout: MemoryLayout,
): HostChoice<never> & { layout: MemoryLayout } {
  // A C library is full of numbers and names that look like signs of a device, so only the user's source is read.
  const texts = Object.entries(assembly.sources);
  const survey = new Survey(layout);
  survey.waits = survey.namesTerminal = texts.some(([, text]) =>
    /\*\s*\)\s*\(?0xffff000[048c]|define\s+\w+\s+0xffff0000/i.test(text),
  );
  const sources = Object.fromEntries(texts.map(([name, text]) => [name, text.replaceAll("//", "#")]));
  const host = COMMON_HOSTS.find((each) => each === options.host);
  const choice = chooseHost<never>({ ...assembly, sources }, { ...options, host }, layout, survey, undefined);
  if (choice.host !== "bitmap") return { ...choice, layout };

  // The picture may be at one of MARS's addresses, where the program has no memory of its own.
  const { baseAddress, displayWidth, displayHeight, unitWidth, unitHeight } = choice.bitmap;
  const last = baseAddress + 4 * Math.ceil(displayWidth / unitWidth) * Math.ceil(displayHeight / unitHeight);
  const picture = { ...widened({ start: baseAddress, end: last }, PAGE_BYTES), writable: true };
  return { ...choice, layout: { ...layout, mapped: [...(layout.mapped ?? []), picture] } };
}
