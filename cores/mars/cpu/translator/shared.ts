/** What translated code shares with its caller. In its memory the page cache comes first, and RAM at `SHARED_RAM`. */
import { CALL_FRAMES } from "../../../call-stack.ts";
import { CACHE_BYTES } from "../pages.ts";
import { REGISTER_COUNT } from "../slots.ts";

const field = (index: number): number => CACHE_BYTES + 4 * (REGISTER_COUNT + index);

export const REGISTERS = CACHE_BYTES;
/** The offset of the instruction at which it stopped, and 1 if that was because no translation can start there. */
export const [STOPPED_AT, MISSED] = [field(0), field(1)];
/** With delay slots: the offsets of the last jump made and of the last target in a register, and 1 if it stopped in a slot. */
export const [LAST_JUMP, SLOT_TARGET, IN_SLOT] = [field(2), field(3), field(4)];
/** Those of the `CallStack`. */
export const [DEPTH, FORGOTTEN] = [field(5), field(6)];
/** How many of the store log's bytes are in use. */
export const STORES_PENDING = field(7);
/** The budget that the running unit was entered with. */
export const ENTERED_WITH = field(8);
/** The call stack's frames: site, target and return address. */
export const FRAMES = field(9);
export const FRAME_BYTES = 12;
/** Stores that the counter has not heard of yet: address and size. */
export const STORES = FRAMES + CALL_FRAMES * FRAME_BYTES;
export const STORES_ENTRY = 8;
export const STORES_BYTES = 1024 * STORES_ENTRY;

export interface Imports extends WebAssembly.ModuleImports {
  memory: WebAssembly.Memory;
  /** The units, by chunk. */
  table: WebAssembly.Table;
  /** Takes over the store log. */
  stored(pending: number): void;
  /** For `Inline.hear`. */
  tell(first: number, second: number, third: number): void;
}

export const IMPORTS = { stored: 1, tell: 3 };
export const [STORED, TELL] = [0, 1];
