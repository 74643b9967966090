import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { assemble, launch } from "../index.ts";

const source = readFileSync(new URL("../../games/snake/snake.asm", import.meta.url), "utf8");

const [COLUMNS, ROWS] = [32, 24];
const CELLS = COLUMNS * ROWS;
const START = 12 * COLUMNS + 15;
const [PICTURE_LEFT, PICTURE_TOP] = [32, 24];
const [BITMAP, ATTRIBUTES, SCREEN_END] = [0x4000, 0x5800, 0x5b00];
const ORIGIN = 0x8000;
const LONGEST_SNAKE = 32;
const HEADINGS = [
  { key: "6", dx: -1, dy: 0 },
  { key: "7", dx: 1, dy: 0 },
  { key: "8", dx: 0, dy: 1 },
  { key: "9", dx: 0, dy: -1 },
];

const range = (length) => Array.from({ length }, (_, index) => index);
const extentOf = (addresses) => [Math.min(...addresses), Math.max(...addresses)];
const cellsOf = (board, kind) => range(CELLS).filter((cell) => board[cell] === kind);

async function start(registers = {}, origin = ORIGIN) {
  const emulator = await launch({ machine: "spectrum", source, options: { origin } });
  for (const [name, value] of Object.entries(registers)) emulator.setRegister(name, value);
  return emulator;
}

/** Records how often each instruction runs, and which addresses are read and written. */
function watch(cpu) {
  const seen = { executed: new Map(), read: new Set(), written: new Set() };
  cpu.attach({
    execute(address) {
      seen.executed.set(address, (seen.executed.get(address) ?? 0) + 1);
      return false;
    },
    read: (address) => seen.read.add(address),
    write: (address) => seen.written.add(address),
  });
  return seen;
}

/** What is in the middle of each cell. */
function look({ width, pixels }) {
  return range(CELLS).map((cell) => {
    const x = PICTURE_LEFT + (cell % COLUMNS) * 8 + 4;
    const y = PICTURE_TOP + Math.floor(cell / COLUMNS) * 8 + 4;
    const at = (y * width + x) * 4;
    const lit = Math.sign(pixels[at]) + Math.sign(pixels[at + 1]) + Math.sign(pixels[at + 2]);
    return lit === 0 ? "empty" : lit === 3 ? "rabbit" : "snake";
  });
}

/** The first key of a shortest way to a rabbit. */
function keyTowards(rabbits, head, body) {
  const firstKeys = new Map([[head, undefined]]);
  for (const [cell, firstKey] of firstKeys) {
    if (rabbits.includes(cell)) return firstKey;
    for (const { key, dx, dy } of HEADINGS) {
      const [x, y] = [(cell % COLUMNS) + dx, Math.floor(cell / COLUMNS) + dy];
      const next = y * COLUMNS + x;
      const free = x >= 0 && x < COLUMNS && y >= 0 && y < ROWS && !body.includes(next);
      if (free && !firstKeys.has(next)) firstKeys.set(next, firstKey ?? key);
    }
  }
  return undefined;
}

/** Plays one game, seeing only pixels and pressing only keys. The tail is invisible, so it remembers its path. */
function play(emulator) {
  const nextBoard = () => {
    emulator.run({ frames: 1 });
    return look(emulator.frame());
  };
  nextBoard();
  let board = nextBoard();
  const laid = cellsOf(board, "rabbit");
  const path = cellsOf(board, "snake");
  const uneaten = () => laid.filter((cell) => !path.includes(cell));
  let held: string | undefined;

  for (let frame = 0, steeredAt = 0; frame < 3000; frame++) {
    if (steeredAt < path.length) {
      steeredAt = path.length;
      if (held) emulator.keyUp(held);
      held = keyTowards(uneaten(), path.at(-1), path.slice(-LONGEST_SNAKE));
      if (held) emulator.keyDown(held);
    }
    const before = board;
    board = nextBoard();
    const restarted = cellsOf(board, "rabbit").some((cell) => before[cell] !== "rabbit");
    if (restarted) {
      nextBoard();
      return { laid, uneaten: uneaten(), path, nextGame: nextBoard() };
    }
    path.push(...cellsOf(board, "snake").filter((cell) => before[cell] !== "snake"));
  }
  throw new Error(`the game never restarted, and ${uneaten().length} rabbits are left`);
}

describe("a player of Snake", () => {
  it.each([
    { r: 0, origin: ORIGIN },
    { r: 0xa5, origin: SCREEN_END },
  ])("eats every rabbit, and the game restarts (R = $r, origin $origin)", async ({ r, origin }) => {
    const { laid, uneaten, path, nextGame } = play(await start({ r }, origin));
    expect(laid).toHaveLength(9);
    expect(uneaten).toEqual([]);
    expect(laid).toContain(path.at(-1));
    expect(cellsOf(nextGame, "rabbit")).toHaveLength(9);
    expect(cellsOf(nextGame, "snake")).toEqual([START]);
  });
});

describe("Snake's size rules", () => {
  const bytesAt = (origin) => assemble({ machine: "spectrum", source, options: { origin } }).segments[0].data;

  it("is the same bytes at any address", () => {
    expect(bytesAt(SCREEN_END)).toEqual(bytesAt(ORIGIN));
    expect(bytesAt(0xffa3)).toEqual(bytesAt(ORIGIN));
  });

  it("uses only the screen and the main registers in a whole game", async () => {
    const emulator = await start();
    const { cpu } = emulator.machine;
    const { executed, read, written } = watch(cpu);
    expect(play(emulator).uneaten).toEqual([]);

    expect(extentOf(written)).toEqual([BITMAP, SCREEN_END - 1]);
    // A move off the board looks at the byte that is there, a row away at most, before it restarts.
    expect([...read].filter((address) => address < ATTRIBUTES - COLUMNS || address >= SCREEN_END + COLUMNS)).toEqual(
      [],
    );

    // The instructions that ran are the whole program, so what is true of them is true of any game.
    const instructions = [...executed.keys()]
      .sort((a, b) => a - b)
      .map((address) => cpu.architecture.decode((at) => cpu.peek(at), address));
    const addresses = instructions.flatMap(({ address, size }) => range(size).map((offset) => address + offset));
    expect(addresses).toEqual(range(bytesAt(ORIGIN).length).map((offset) => ORIGIN + offset));
    const forbidden = /\b(push|pop|call|ret[in]?|rst|sp|jp|i[xy][hl]?|i|exx|af|di|ei|im|halt)\b/i;
    expect(instructions.map(({ text }) => text).filter((text) => forbidden.test(text))).toEqual([]);
  });

  it.each(["8", "9"])("writes nothing outside the screen when key %s leads off the board", async (key) => {
    const emulator = await start();
    const { executed, written } = watch(emulator.machine.cpu);
    emulator.keyDown(key);
    emulator.run({ frames: 60 });
    expect(executed.get(ORIGIN)).toBe(2);
    expect(extentOf(written)).toEqual([BITMAP, SCREEN_END - 1]);
  });

  it("makes the border black itself", async () => {
    const emulator = await launch({ machine: "spectrum", source: `  ld a,7\n  out ($fe),a\n${source}` });
    const cornerAfter = (frames) => {
      emulator.run({ frames });
      return [...emulator.frame().pixels.subarray(0, 3)];
    };
    expect(cornerAfter(2)).not.toEqual([0, 0, 0]);
    expect(cornerAfter(4)).toEqual([0, 0, 0]);
  });

  it("plays the same whatever the registers, flags and RAM held", async () => {
    const pairs = ["af", "bc", "de", "hl", "ix", "iy", "sp"];
    const games = [];
    for (const dirt of [0x00, 0xff, 0x5a]) {
      const emulator = await start(Object.fromEntries(pairs.map((name) => [name, dirt * 0x101])));
      const programEnd = ORIGIN + bytesAt(ORIGIN).length;
      emulator.write(BITMAP, new Uint8Array(ORIGIN - BITMAP).fill(dirt));
      emulator.write(programEnd, new Uint8Array(0x10000 - programEnd).fill(dirt));
      emulator.keyDown("8");
      emulator.run({ frames: 70 });
      games.push({ cycles: emulator.cycles, screen: emulator.read(BITMAP, SCREEN_END - BITMAP) });
    }
    expect(games.slice(1)).toEqual([games[0], games[0]]);
  });

  it("lays nine rabbits, none on the start cell, for every value of R", async () => {
    const emulator = await start();
    const steer = emulator.addressOf("steer");
    emulator.observe({ stopsAt: (address) => address === steer });
    const layouts = new Set();
    for (const r of range(256)) {
      emulator.setRegister("pc", ORIGIN);
      emulator.setRegister("r", r);
      expect(emulator.run({ frames: 2 }).reason).toBe("breakpoint");
      const board = emulator.read(ATTRIBUTES, CELLS);
      const rabbits = cellsOf(board, 255);
      expect(rabbits).toHaveLength(9);
      expect(rabbits).not.toContain(START);
      expect(cellsOf(board, 0)).toHaveLength(CELLS - 9);
      // The first move takes A for the keys, and every move takes the bitmap's last byte for its 0.
      expect([emulator.register("a"), ...emulator.read(ATTRIBUTES - 1)]).toEqual([0, 0]);
      layouts.add(rabbits.join());
    }
    expect(layouts.size).toBe(64);
  });
});
