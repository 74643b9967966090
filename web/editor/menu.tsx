import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { Icon } from "../ui/icon.tsx";

export interface MenuItem {
  label: string;
  run(): void;
  disabled?: boolean;
  shortcut?: string;
}

interface MenuProps {
  label: string;
  /** A line is drawn between groups. */
  groups: readonly (readonly MenuItem[])[];
  onOpen?(): void;
}

const ARROW = { path: "M4.5 6.5L8 10l3.5-3.5" };

/** A button that drops a list of commands. */
export function Menu({ label, groups, onOpen }: MenuProps): JSX.Element {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const place = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    const { bottom, right } = currentTarget.getBoundingClientRect();
    list.current?.style.setProperty("--top", `${bottom + 4}px`);
    list.current?.style.setProperty("--right", `${Math.max(4, document.documentElement.clientWidth - right)}px`);
    onOpen?.();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !list.current?.matches(":popover-open")) return;
    event.preventDefault();
    event.stopPropagation();
    const items = [...list.current.querySelectorAll<HTMLElement>("button:enabled")];
    const at = items.indexOf(document.activeElement as HTMLElement);
    items.at(at < 0 ? Math.min(0, step) : (at + step) % items.length)?.focus();
  };
  return (
    <>
      <button type="button" popoverTarget={id} onClick={place} onKeyDown={onKeyDown}>
        {label}
        <Icon shape={ARROW} />
      </button>
      <div id={id} ref={list} class="editor-menu panel" popover="auto">
        {groups.map((items) => (
          <div key={items[0].label}>
            {items.map(({ label, run, disabled, shortcut }) => (
              <button
                key={label}
                type="button"
                disabled={disabled}
                onKeyDown={onKeyDown}
                onClick={() => {
                  list.current?.hidePopover();
                  run();
                }}
              >
                {label}
                {shortcut && <span class="quiet">{shortcut}</span>}
              </button>
            ))}
          </div>
        ))}
      </div>
    </>
  );
}
