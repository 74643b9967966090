// The library has no types. These are the parts that are used.
declare module "gifenc" {
  interface FrameOptions {
    /** Red, green and blue. */
    palette: number[][];
    colorDepth: number;
    /** In milliseconds. */
    delay: number;
    dispose: number;
  }

  interface Encoder {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    /** What has been written so far. Not a copy. */
    bytesView(): Uint8Array;
  }

  export function GIFEncoder(): Encoder;
}
