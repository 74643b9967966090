import { autoDetectRenderer, CanvasSource, type Renderer, Sprite, Texture } from "pixi.js";
import type { Display } from "../../cores/display.ts";

let hasGpu: boolean | undefined;

/** WebGL in software is several times slower than a plain canvas. */
function detectGpu(): boolean {
  const gl = document.createElement("canvas").getContext("webgl");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = gl && String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return !!name && !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** A display's pixels on a PixiJS canvas, at a whole number of device pixels each. */
export class Surface {
  private readonly renderer: Renderer;
  private readonly context: CanvasRenderingContext2D;
  private readonly source: CanvasSource;
  private readonly sprite: Sprite;

  static async create(width: number, height: number): Promise<Surface> {
    hasGpu ??= detectGpu();
    return new Surface(
      await autoDetectRenderer({
        preference: hasGpu ? "webgl" : "canvas",
        width,
        height,
        resolution: 1,
        antialias: false,
      }),
      width,
      height,
    );
  }

  private constructor(renderer: Renderer, width: number, height: number) {
    this.renderer = renderer;
    // A texture made from a buffer never updates under the canvas renderer, so the pixels go through a canvas.
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.source = new CanvasSource({ resource: canvas, scaleMode: "nearest" });
    this.sprite = new Sprite(new Texture({ source: this.source }));
    this.canvas.style.touchAction = "auto";
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.canvas as HTMLCanvasElement;
  }

  /** A picture too large for its place is left to the browser to shrink. */
  resize(scale: number): void {
    const whole = Math.max(1, Math.floor(scale));
    this.renderer.resize(this.source.width * whole, this.source.height * whole);
    this.sprite.scale.set(whole);
    this.canvas.style.width = `${(this.source.width * scale) / devicePixelRatio}px`;
    this.canvas.style.height = `${(this.source.height * scale) / devicePixelRatio}px`;
    this.renderer.render(this.sprite);
  }

  draw({ width, height, pixels }: Pick<Display, "width" | "height" | "pixels">): void {
    this.context.putImageData(new ImageData(pixels as Uint8ClampedArray<ArrayBuffer>, width, height), 0, 0);
    this.source.update();
    this.renderer.render(this.sprite);
  }

  destroy(): void {
    this.sprite.destroy({ texture: true, textureSource: true });
    this.renderer.destroy({ removeView: true });
  }
}
