/**
 * The LEM1802 display of spec 1.7. Two departures, for programs that were ported from 1.1: it starts mapped at 0x8000
 * instead of off, and it takes no time to wake.
 */

import type { DeviceState } from "../../machine.ts";
import type { Command, Computer, Device } from "./device.ts";
import { fontNamed } from "./font.ts";
import type { FontName } from "./pieces.ts";
import { describeVideo, FONT_ADDRESS, PALETTE, SCREEN_ADDRESS, type Video, type VideoMap } from "./video.ts";

export class Lem1802 implements Device, Video {
  readonly name = "display";
  readonly id = 0x7349f615;
  readonly version = 0x1802;
  readonly maker = 0x1c6c8b36;
  state: VideoMap;
  private readonly computer: Computer;
  private readonly font: FontName;

  readonly commands: readonly Command[] = [
    { name: "map screen", takesB: true, run: (screen) => Object.assign(this.state, { screen }) },
    { name: "map font", takesB: true, run: (font) => Object.assign(this.state, { font }) },
    { name: "map palette", takesB: true, run: (palette) => Object.assign(this.state, { palette }) },
    { name: "set border", takesB: true, run: (colour) => Object.assign(this.state, { border: colour & 15 }) },
    { name: "dump font", takesB: true, run: (address) => this.dump(fontNamed(this.font), address) },
    { name: "dump palette", takesB: true, run: (address) => this.dump(PALETTE, address) },
  ];

  constructor(computer: Computer, liveFont: boolean, font: FontName) {
    this.font = font;
    this.computer = computer;
    this.state = { screen: SCREEN_ADDRESS, font: liveFont ? FONT_ADDRESS : 0, palette: 0, border: 0 };
  }

  get map(): VideoMap {
    return this.state;
  }

  inspect(): DeviceState {
    return describeVideo("LEM1802", this.state);
  }

  private dump(words: ArrayLike<number>, address: number): void {
    for (let index = 0; index < words.length; index++) this.computer.write(address + index, words[index]);
    this.computer.cycles += words.length;
  }
}
