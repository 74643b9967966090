/**
 * The picture of a machine that has a SPED-3: its lines while it has any and the LEM1802 is blank, and otherwise the
 * LEM1802 at twice its size. The spec gives no camera, so this is a parallel projection, seen from 20 degrees above.
 */

import { CanvasDisplay } from "../../canvas.ts";
import { type CellGrid, type PixelOrigin, packPixel } from "../../display.ts";
import { wordsAt } from "../cells.ts";
import type { Computer } from "./device.ts";
import type { Screen } from "./screen.ts";
import type { Sped3 } from "./sped3.ts";

const ZOOM = 2;
const TILT = (20 * Math.PI) / 180;
/** The whole cube of 256 fits at any angle. */
const SCALE = 0.6;
const COLOUR_NAMES = ["black", "red", "green", "blue"];
/** By the colour and brightness bits. Black is barely visible. */
const COLOURS = [0x1c1c1c, 0xa02020, 0x20a020, 0x3838c0, 0x303030, 0xff4040, 0x40ff40, 0x6868ff].map(packPixel);

export class VectorScreen extends CanvasDisplay {
  readonly grid: CellGrid;
  private readonly computer: Computer;
  private readonly screen: Screen;
  private readonly vectors: Sped3;

  constructor(computer: Computer, screen: Screen, vectors: Sped3) {
    super(screen.width * ZOOM, screen.height * ZOOM);
    const { grid } = screen;
    this.computer = computer;
    this.screen = screen;
    this.vectors = vectors;
    const [left, top, cellWidth, cellHeight] = [grid.left, grid.top, grid.cellWidth, grid.cellHeight].map(
      (n) => n * ZOOM,
    );
    this.grid = { ...grid, left, top, cellWidth, cellHeight };
  }

  protected repaint(): boolean {
    const canvas = this.words;
    const words = this.shownWords();
    const look = words.length > 0 ? `${this.vectors.angle} ${words}` : String(this.screen.update());
    if (this.stillHas(look)) return false;
    if (words.length > 0) {
      canvas.fill(packPixel(0));
      this.trace(words, (at, vertex) => {
        canvas[at] = COLOURS[(words[2 * vertex + 1] >> 8) & 7];
      });
    } else {
      const small = this.screen.words;
      for (let at = 0; at < canvas.length; at++) {
        const [x, y] = [Math.floor((at % this.width) / ZOOM), Math.floor(at / this.width / ZOOM)];
        canvas[at] = small[y * this.screen.width + x];
      }
    }
    return true;
  }

  text(): string[] {
    return this.screen.text();
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    const words = this.shownWords();
    if (words.length === 0) return this.screen.inspect(Math.floor(x / ZOOM), Math.floor(y / ZOOM));
    let origin: PixelOrigin = { facts: { line: "none" }, memory: [] };
    this.trace(words, (at, vertex) => {
      if (at !== y * this.width + x) return;
      const address = (this.vectors.state.address + 2 * vertex) & 0xffff;
      const facts = { line: `to vertex ${vertex}`, colour: COLOUR_NAMES[(words[2 * vertex + 1] >> 8) & 3] };
      origin = { facts, memory: [{ name: "vertex", address, size: 2 }] };
    });
    return origin;
  }

  private shownWords(): Uint16Array {
    const { address, count } = this.vectors.state;
    return wordsAt(this.computer.cells, address, count > 0 && this.screen.blank ? 2 * count : 0);
  }

  /** Each line belongs to the vertex that it ends at, and the last joins the first. Black lines go underneath. */
  private trace(words: Uint16Array, plot: (at: number, vertex: number) => void): void {
    const count = words.length / 2;
    const isBlack = (vertex: number): number => Number((words[2 * vertex + 1] & 0x300) === 0);
    for (const vertex of [...new Array(count).keys()].sort((a, b) => isBlack(b) - isBlack(a))) {
      const [fromX, fromY] = this.project(words, (vertex + count - 1) % count);
      const [toX, toY] = this.project(words, vertex);
      const steps = Math.max(1, Math.abs(toX - fromX), Math.abs(toY - fromY));
      for (let step = 0; step <= steps; step++) {
        const x = Math.round(fromX + ((toX - fromX) * step) / steps);
        plot(Math.round(fromY + ((toY - fromY) * step) / steps) * this.width + x, vertex);
      }
    }
  }

  private project(words: Uint16Array, vertex: number): [x: number, y: number] {
    const [x, y, z] = [words[2 * vertex], words[2 * vertex] >> 8, words[2 * vertex + 1]].map((n) => (n & 0xff) - 128);
    const angle = (this.vectors.angle * Math.PI) / 180;
    const across = x * Math.cos(angle) - y * Math.sin(angle);
    const away = x * Math.sin(angle) + y * Math.cos(angle);
    const up = z * Math.cos(TILT) + away * Math.sin(TILT);
    return [Math.round(this.width / 2 + across * SCALE), Math.round(this.height / 2 - up * SCALE)];
  }
}
