import type { ButtonHTMLAttributes, JSX } from "preact";
import { Icon, type IconShape } from "./icon.tsx";

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  label: string;
  /** An icon before the label. */
  shape?: IconShape;
}

export function Button({ label, shape, ...attributes }: ButtonProps): JSX.Element {
  return (
    <button type="button" {...attributes}>
      {shape && <Icon shape={shape} />}
      {label}
    </button>
  );
}

interface IconButtonProps {
  shape: IconShape;
  label: string;
  onClick(): void;
  pressed?: boolean;
  disabled?: boolean;
}

/** Its label is only a tooltip, and a name for screen readers. */
export function IconButton({ shape, label, onClick, pressed, disabled }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon shape={shape} />
    </button>
  );
}
