import { Memory } from "../../mars/cpu/memory.ts";
import { riscvDecoder } from "../cpu/decode.ts";
import { RiscvProcessor } from "../cpu/processor.ts";
import { layoutOf } from "../dialects.ts";

/** A processor with no machine around it, at the start of its text. */
export function bareProcessor(text: Uint8Array, data: Uint8Array = new Uint8Array(0)): RiscvProcessor {
  const layout = layoutOf({ dialect: "gnu" });
  const segments = [
    { address: layout.text.start, data: text },
    { address: layout.dataBase, data },
  ];
  const memory = new Memory(layout, segments, false, riscvDecoder(true));
  const processor = new RiscvProcessor(memory, { tiesAway: false, clockHz: 1e6 });
  processor.goTo(layout.text.start);
  return processor;
}
