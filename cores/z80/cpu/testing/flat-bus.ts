import { Plain } from "../z80.ts";

/** 64K of RAM with no waits. With `recording`, every cycle goes through it and is logged as Fuse's tests log them. */
export class FlatBus {
  memory = new Uint8Array(0x10000);
  delaysFrom = 0;
  events = [];
  ports = [];
  answer = (port) => port >> 8;

  constructor(recording) {
    this.plainFrom = recording ? Plain.NONE : Plain.ALL;
  }

  delay(address, start) {
    this.events.push([start, "MC", address]);
    return 0;
  }

  peek(address) {
    return this.memory[address];
  }

  fetch(address, end) {
    return this.read(address, end);
  }

  read(address, end) {
    this.events.push([end, "MR", address, this.memory[address]]);
    return this.memory[address];
  }

  write(address, value, end) {
    this.events.push([end, "MW", address, value]);
    this.memory[address] = value;
  }

  portCycle(_port, start) {
    return start + 4;
  }

  input(port, end) {
    const value = this.answer(port);
    this.events.push([end - 3, "PR", port, value]);
    this.ports.push([port, value, "r"]);
    return value;
  }

  output(port, value, start) {
    this.events.push([start + 1, "PW", port, value]);
    this.ports.push([port, value, "w"]);
  }
}
