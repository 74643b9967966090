import "./readouts.css";
import type { ComponentChildren, JSX } from "preact";
import type { Emulator } from "../../harness/emulator/emulator.ts";

export interface ReadoutProps {
  emulator: Emulator;
  /** Moves when the machine does. */
  version: number;
}

interface ItemProps {
  class: string;
  title: string;
  pressed?: boolean;
  /** Is told where on the page the item is. */
  onPick?(anchor: DOMRect): void;
  children: ComponentChildren;
}

/** A register, flag or word. It is a button only if a click does something. */
export function Item({ onPick, pressed, ...props }: ItemProps): JSX.Element {
  if (!onPick) return <div {...props} />;
  return (
    <button
      type="button"
      aria-pressed={pressed}
      onClick={({ currentTarget }) => onPick(currentTarget.getBoundingClientRect())}
      {...props}
    />
  );
}
