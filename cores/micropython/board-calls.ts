// The host's side of the classes in Python's `machine`.

import type { Board } from "./board.ts";
import { CLOCK_HZ, CYCLES_PER_US } from "./devices/chip.ts";
import type { Interpreter } from "./interpreter.ts";
import type { HostCall, HostCalls } from "./rom.ts";

/** Eight bits and the acknowledgement. */
const I2C_BITS_A_BYTE = 9;
const ONE_WIRE_US_A_BYTE = 10;

type BoardCall = Extract<HostCall, `${"PIN" | "PWM" | "ADC" | "DAC" | "TIMER" | "SPI" | "I2C" | "ONE_WIRE"}_${string}`>;

/** `take` holds Python for as many cycles as a transfer lasts. */
export function boardCalls(
  board: Board,
  interpreter: Interpreter,
  take: (cycles: number) => void,
): HostCalls<BoardCall> {
  const { pins, timers } = board;
  const bytesAt = (address: number, length: number): Uint8Array => interpreter.memory.at(address, length);
  return {
    PIN_CONFIGURE: ([, pin, mode, pull]) => board.configure(pin, mode, pull),
    PIN_READ: (args) => board.read(args[1]),
    PIN_WRITE: (args) => pins.write(args[1], args[2]),
    PIN_IRQ: ([, pin, edges, handler, argument]) => pins.watch(pin, edges, { handler, argument }),
    PIN_RESERVE: ([, pin]) => board.reserve(pin),
    PWM_SET: ([, pin, hz, duty]) => board.modulate(pin, hz, duty),
    ADC_READ: ([, pin]) => board.measure(pin),
    DAC_WRITE: ([, pin, value]) => board.drive(pin, value / 255),
    TIMER_CHOOSE: ([, id, timer, starting]) => (timers.isRunningFor(id, timer) ? id : starting ? timers.unused() : -1),
    TIMER_SET: ([, id, microseconds, periodic, handler, argument]) => {
      timers.set(id, microseconds, periodic !== 0, { handler, argument });
      // The fuel was measured out before there was this timer to stop for.
      interpreter.pause();
    },
    TIMER_ELAPSED: ([, id]) => timers.elapsedMs(id),
    SPI_WRITE: ([, sck, mosi, hz, lowBitFirst, address, length]) => {
      const bytes = bytesAt(address, length);
      if (bytes.length > 0) board.sendSpi(sck, mosi, lowBitFirst !== 0 ? bytes.map(reversed) : bytes);
      take(cyclesFor(bytes.length * 8, hz));
    },
    I2C_WRITE: ([, scl, sda, hz, device, address, length]) => {
      const answered = board.sendI2c(scl, sda, device, bytesAt(address, length));
      take(cyclesFor((1 + (answered ? length : 0)) * I2C_BITS_A_BYTE, hz));
      return answered;
    },
    ONE_WIRE_WRITE: ([, pin, bytesEach, address, length, sent]) => {
      board.sendOneWire(pin, bytesAt(address, length), bytesEach === 4 ? 4 : 3);
      take(Math.ceil(Math.max(0, length - sent) * ONE_WIRE_US_A_BYTE * CYCLES_PER_US) || 0);
    },
  };
}

function cyclesFor(bits: number, hz: number): number {
  return Math.ceil((bits * CLOCK_HZ) / Math.max(hz || 1, 1));
}

function reversed(byte: number): number {
  let result = 0;
  for (let bit = 0; bit < 8; bit++) result = (result << 1) | ((byte >> bit) & 1);
  return result;
}
