import type { JSX } from "preact";
import { Dialog } from "../ui/dialog.tsx";
import { Facts } from "../ui/facts.tsx";
import { COMMANDS } from "./commands.ts";

const KEYS = [...COMMANDS, { label: "Breakpoint on the cursor's line", keys: ["F9"] }];
const EXAMPLES = {
  Watches: {
    "$t0 + 4": "Registers, labels, C's operators",
    "[score]": "The word at an address",
    "byte[hl]": "The byte at an address",
  },
  Breakpoints: {
    "42": "At a line",
    draw: "At a label or address",
    "42 if a > 9": "Only while a condition holds",
    "if [lives] == 0": "As soon as a condition holds",
    "write score": "After a write. For a read, use read",
    "write board, 200": "After a write to any of 200 addresses",
    "change $s0": "When a value changes",
  },
};

export function HelpDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="Keys and expressions" onClose={onClose}>
      <p>
        Click in the editor's margin for a breakpoint. Click a register, a memory word or, while paused, a pixel, to
        change it or to find the line that last wrote it. Drag the timeline to any moment. If you go back and press a
        key or edit a value, the later history is discarded.
      </p>
      <div class="dbg-help">
        <Facts facts={KEYS.map(({ label, keys }) => [<kbd key={label}>{keys[0]}</kbd>, label])} />
        <div>
          {Object.entries(EXAMPLES).map(([title, examples]) => (
            <section key={title}>
              <h3>{title}</h3>
              <Facts
                facts={Object.entries(examples).map(([text, meaning]) => [<code key={text}>{text}</code>, meaning])}
              />
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
