import type { JSX } from "preact";
import { useState } from "preact/hooks";

const [LEAST, MOST] = [30, 60];
const KEY_MOVES: Readonly<Record<string, number>> = { ArrowLeft: -2, ArrowRight: 2 };
const PROPERTY = "--dbg-right";

/** The edge between the code and the machine. Its place is the code's share of the page's width, in percent. */
export function Splitter({ usual }: { usual: number }): JSX.Element {
  const { style } = document.documentElement;
  const [chosen, setShare] = useState(100 - Number.parseFloat(style.getPropertyValue(PROPERTY)));
  const share = chosen || usual;
  const move = (to: number): void => {
    const next = Math.max(LEAST, Math.min(MOST, to));
    style.setProperty(PROPERTY, `${100 - next}%`);
    setShare(next);
  };
  return (
    <hr
      class="dbg-splitter"
      aria-label="Width of the editor"
      aria-orientation="vertical"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(share)}
      tabIndex={0}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) =>
        currentTarget.hasPointerCapture(pointerId) && move((100 * clientX) / innerWidth)
      }
      onKeyDown={({ key }) => Object.hasOwn(KEY_MOVES, key) && move(share + KEY_MOVES[key])}
    />
  );
}
