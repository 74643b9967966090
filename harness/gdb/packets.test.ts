import { expect, test } from "vitest";
import { hexNumbers, PACKET_SIZE, PacketReader, packet } from "./packets.ts";

test("a packet ends in the sum of its bytes", () => {
  expect(packet("OK")).toBe("$OK#9a");
});

test("packets are read however the stream is cut", () => {
  const reader = new PacketReader();
  expect([..."+$g#67\x03$g#68"].flatMap((character) => [...reader.read(character)])).toEqual([
    { kind: "packet", text: "g" },
    { kind: "interrupt" },
    { kind: "damaged" },
  ]);
});

test.each([
  ["POST / HTTP/1.1\r\n\r\n$g#67", "does not use"],
  [`$${"0".repeat(PACKET_SIZE + 1)}`, "too long"],
])("what GDB would not send is refused: %#", (text, why) => {
  expect(() => new PacketReader().read(text).next()).toThrow(why);
});

test("an address loses the sign that GDB extended", () => {
  expect(hexNumbers("ffffffff80000180,4", 2)).toEqual([0x80000180, 4]);
  expect(() => hexNumbers("400000", 2)).toThrow("2 numbers");
});
