import type { JSX } from "preact";

const PATHS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  step: "M4 3l6 5-6 5zM12.5 3v10",
  reset: "M3 8a5 5 0 1 0 1.6-3.7M3 2.5v3h3",
  sound: "M2.5 6v4h2.5l3.5 3V3L5 6zM11 5.5a3.5 3.5 0 0 1 0 5",
  mute: "M2.5 6v4h2.5l3.5 3V3L5 6zM11 6.5l3 3M14 6.5l-3 3",
  record: "M8 3a5 5 0 1 0 0 10A5 5 0 0 0 8 3zM8 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2z",
  stop: "M4 4h8v8H4z",
  enlarge: "M9.5 2.5h4v4M13.5 2.5L9 7M6.5 13.5h-4v-4M2.5 13.5L7 9",
  open: "M2 4v8.5h10.5L14.5 7h-10L2 12.5M2 4h4l1 1.2h5V7",
  save: "M8 2.5v8M4.5 7.5L8 11l3.5-3.5M3 13.5h10",
  close: "M4 4l8 8M12 4l-8 8",
  tick: "M3 8.5l3.2 3.2L13 4.5",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 2v12M8 5l4-1M8 8h6M8 11l4 1",
  debug: "M5 6.5a3 3 0 0 1 6 0V10a3 3 0 0 1-6 0zM2 8.5h3M11 8.5h3M3 4l2 2M13 4l-2 2M3 13l2.2-2M13 13l-2.2-2",
};

/** One of the shared icons by name, or a view's own path on the same 16-unit grid. */
export type IconShape = keyof typeof PATHS | { path: string };

export function Icon({ shape }: { shape: IconShape }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={typeof shape === "string" ? PATHS[shape] : shape.path} />
    </svg>
  );
}
