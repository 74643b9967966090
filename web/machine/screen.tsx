import "./live.css";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Display } from "../../cores/display.ts";
import { onTick } from "./clock.ts";
import { Surface } from "./surface.ts";

interface ScreenProps {
  display: Display;
  /** Shows video memory as it stands, where a display would show its last whole frame. */
  instant?: boolean;
  /** Where only one device pixel a pixel would fit whole, it takes all the room instead. */
  fills?: boolean;
  /** While it says so, the picture stays as it is. */
  isFrozen?(): boolean;
  /** Laid over the picture, in a box of exactly its size. */
  children?: ComponentChildren;
}

/** The part of a display that must be seen. Its margin may be cut off. */
export function innerSize({ width, height, margin }: Display): { width: number; height: number } {
  return { width: width - 2 * (margin?.x ?? 0), height: height - 2 * (margin?.y ?? 0) };
}

/** The largest whole number of device pixels a pixel at which all but the display's margin fits. */
function scaleFor({ display, fills }: ScreenProps, box: HTMLElement): number {
  const { width, height } = innerSize(display);
  const fit = devicePixelRatio * Math.min(box.clientWidth / width, box.clientHeight / height);
  return fit < (fills ? 2 : 1) ? fit : Math.floor(fit);
}

/** A machine's picture, kept up to date, in the middle of whatever box its parent gives it. */
export function Screen(props: ScreenProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const picture = useRef<HTMLDivElement>(null);
  // A reset brings a new display of the same size, which keeps the canvas.
  const latest = useRef(props);
  latest.current = props;
  // A display may change its size as the program runs.
  const [, setSize] = useState("");
  const { width, height, margin, grid } = props.display;
  // A faint line marks where the border begins, which a player cannot otherwise see when both are black.
  const area = grid && { inset: `${(100 * grid.top) / height}% ${(100 * grid.left) / width}%` };

  useEffect(() => {
    const attached = Surface.create(width, height).then((surface) => {
      picture.current?.prepend(surface.canvas);
      const sizes = new ResizeObserver(() => box.current && surface.resize(scaleFor(latest.current, box.current)));
      if (box.current) sizes.observe(box.current);
      let drawn: { display?: Display; counter?: number } = {};
      const stop = onTick(() => {
        const { display, instant, isFrozen } = latest.current;
        if (isFrozen?.()) return;
        const counter = display.update(instant);
        setSize(`${display.width} ${display.height}`);
        const isResized = display.width !== width || display.height !== height;
        if (isResized || (display === drawn.display && counter === drawn.counter)) return;
        drawn = { display, counter };
        surface.draw(display);
        // The border's colour fills the box, as it fills a television.
        if (display.margin) box.current?.style.setProperty("--edge", `rgb(${display.pixels.subarray(0, 3).join(" ")})`);
      });
      return () => {
        stop();
        sizes.disconnect();
        surface.destroy();
      };
    });
    return () => void attached.then((detach) => detach());
  }, [width, height]);

  return (
    <div class="screen" ref={box}>
      <div class="screen-picture" ref={picture}>
        {margin && grid && <div class="screen-area" style={area} />}
        {props.children}
      </div>
    </div>
  );
}
