import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

/**
 * What every backend promises. `create` starts a program that keeps running for `frames` frames, and whose picture
 * depends on the `keys`.
 */
export function describeContract(name, { create, keys, frames = 60, runs = 6 }) {
  const seeded = { seed: 2611, numRuns: runs };

  /** Presses the keys in turn on a fixed timetable, over frames `from` to `to`, and fingerprints each frame. */
  function play(machine, from, to, { advance = (target) => machine.runUntil(target), press = true } = {}) {
    const seen = [];
    for (let frame = from; frame < to; frame++) {
      const key = keys[Math.floor(frame / 12) % keys.length];
      if (press && frame % 12 === 2) machine.setKey(key, true);
      if (press && frame % 12 === 9) machine.setKey(key, false);
      advance((frame + 1) * machine.description.cyclesPerFrame);
      seen.push(`${machine.cycles} ${machine.instructions} ${picture(machine)}`);
    }
    return seen;
  }

  let played;
  /** The plain run that all others are held to. */
  function reference() {
    played ??= Promise.resolve(create()).then((machine) => {
      return { seen: play(machine, 0, frames), state: fingerprint(machine.snapshot()), machine };
    });
    return played;
  }

  describe(`${name} keeps the machine contract`, () => {
    it("runs, draws an opaque picture and answers its keys", async () => {
      const { seen, machine } = await reference();
      const { width, height, pixels } = machine.display;
      expect(machine.status).toBe("running");
      expect(machine.cycles).toBeGreaterThanOrEqual(frames * machine.description.cyclesPerFrame);
      expect(machine.description.keys).toEqual(expect.arrayContaining(keys));
      expect(pixels.length).toBe(width * height * 4);
      expect(pixels.every((value, index) => index % 4 !== 3 || value === 255)).toBe(true);
      const pictures = (lines) => lines.map((line) => line.split(" ")[2]);
      expect(pictures(play(await create(), 0, frames, { press: false }))).not.toEqual(pictures(seen));
    });

    it("moves the change counter whenever the picture changes", async () => {
      const machine = await create();
      let before = { counter: machine.display.update(), picture: picture(machine) };
      const advance = (target) => {
        machine.runUntil(target);
        const now = { counter: machine.display.update(), picture: picture(machine) };
        if (now.picture !== before.picture) expect(now.counter).not.toBe(before.counter);
        expect(machine.display.update()).toBe(now.counter);
        before = now;
      };
      play(machine, 0, frames, { advance });
    });

    it("gives the same frames and state however the run is sliced and looked at", async () => {
      const expected = await reference();
      const shares = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1, maxLength: 7 });
      const property = fc.asyncProperty(shares, async (cuts) => {
        const machine = await create();
        const advance = (target) => {
          for (const share of cuts) {
            machine.runUntil(Math.min(target, machine.cycles + Math.ceil((target - machine.cycles) * share ** 3)));
            machine.display.update(share < 0.5);
          }
          machine.runUntil(target);
        };
        expect(play(machine, 0, frames, { advance })).toEqual(expected.seen);
        expect(fingerprint(machine.snapshot())).toBe(expected.state);
      });
      await fc.assert(property, seeded);
    });

    it("goes on identically from a snapshot, in a fresh instance and in the same one", async () => {
      const expected = await reference();
      const property = fc.asyncProperty(fc.integer({ min: 1, max: frames - 2 }), async (cut) => {
        const first = await create();
        play(first, 0, cut);
        const saved = first.snapshot();
        const savedPicture = picture(first);
        play(first, cut, frames);
        for (const machine of [await create(), first, first]) {
          machine.restore(machine === first ? saved : structuredClone(saved));
          expect(picture(machine)).toBe(savedPicture);
          expect(play(machine, cut, frames)).toEqual(expected.seen.slice(cut));
          expect(fingerprint(machine.snapshot())).toBe(expected.state);
        }
      });
      await fc.assert(property, { ...seeded, examples: [[frames - 3]] });
    });

    it("restores in the middle of a frame", async () => {
      const [first, second] = [await create(), await create()];
      const { cyclesPerFrame } = first.description;
      play(first, 0, frames - 10);
      first.runUntil(first.cycles + Math.floor(cyclesPerFrame * 0.45));
      second.restore(first.snapshot());
      expect(picture(second)).toBe(picture(first));
      expect(play(second, frames - 10, frames)).toEqual(play(first, frames - 10, frames));
    });

    it("keeps two instances apart", async () => {
      const expected = await reference();
      const [machine, other] = [await create(), await create()];
      const advance = (target) => {
        other.setKey(keys.at(-1), target % 3 === 0);
        other.runUntil(target * 2);
        machine.runUntil(target);
        other.display.update();
      };
      expect(play(machine, 0, frames, { advance })).toEqual(expected.seen);
    });

    it("is not changed by a listener, nor by a probe that keeps stopping it", async () => {
      const expected = await reference();
      const machine = await create();
      let executed = 0;
      let asked = 0;
      machine.listener = () => {};
      machine.cpu?.attach({
        execute(address) {
          if (++asked % 997 === 0) {
            const { cpu } = machine;
            const named = cpu.register(cpu.architecture.programCounter);
            expect([cpu.pc, named, machine.instructions]).toEqual([address, address, executed]);
            return true;
          }
          executed++;
          return false;
        },
        read() {},
        write() {},
      });
      const advance = (target) => {
        while (machine.cycles < target && machine.status === "running") machine.runUntil(target);
      };
      expect(play(machine, 0, frames, { advance })).toEqual(expected.seen);
      expect(fingerprint(machine.snapshot())).toBe(expected.state);
      if (machine.cpu) expect(executed).toBe(machine.instructions);
    });
  });
}

function picture(machine) {
  machine.display.update();
  return createHash("sha1").update(machine.display.pixels).digest("hex");
}

/** A digest of a snapshot, which must be plain data. */
export function fingerprint(snapshot) {
  const text = JSON.stringify(snapshot, (_key, value) => {
    if (ArrayBuffer.isView(value)) return createHash("sha1").update(value).digest("hex");
    const plain = typeof value !== "object" || !value || Array.isArray(value) || value.constructor === Object;
    if (!plain || typeof value === "function") throw new Error(`a snapshot holds a ${value.constructor?.name}`);
    return value;
  });
  return createHash("sha1").update(text).digest("hex");
}
