import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Frame } from "../../harness/emulator/emulator.ts";

/** A small picture is enlarged by a whole number, to about this many pixels across. */
const PICTURE_WIDTH = 340;

export function FrameCanvas({ frame: { width, height, pixels } }: { frame: Frame }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(
    () =>
      canvas.current
        ?.getContext("2d")
        ?.putImageData(new ImageData(pixels as Uint8ClampedArray<ArrayBuffer>, width, height), 0, 0),
    [pixels],
  );
  return (
    <canvas
      ref={canvas}
      width={width}
      height={height}
      style={{ "--width": `${width * Math.max(1, Math.floor(PICTURE_WIDTH / width))}px` }}
    />
  );
}
