import { autoDetectRenderer, CanvasSource, type Renderer, Sprite, Texture, unsafeEvalSupported } from "pixi.js";
import type { Display } from "../../cores/display.ts";

/** WebGL in software is several times slower than a plain canvas. */
function detectGpu(): boolean {
  const gl = document.createElement("canvas").getContext("webgl");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = gl && String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return !!name && !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** A browser allows a page about sixteen WebGL contexts, so all screens share one renderer, and copy from it. */
let renderer: Renderer | undefined;
let starting: Promise<void> | undefined;
const surfaces = new Set<Surface>();

async function startRenderer(preference: "webgl" | "canvas"): Promise<void> {
  // PixiJS makes code from strings, which many servers' Content-Security-Policy forbids. This module does without.
  if (!unsafeEvalSupported()) await import("pixi.js/unsafe-eval");
  const settings = { preference, width: 1, height: 1, resolution: 1, antialias: false, skipExtensionImports: true };
  renderer = await autoDetectRenderer(settings);
  // A lost context may never be given back. The plain canvas draws the same pixels.
  (renderer.canvas as HTMLCanvasElement).addEventListener("webglcontextlost", () => {
    renderer = undefined;
    starting = startRenderer("canvas");
  });
  for (const surface of surfaces) surface.paint();
}

/** A display's pixels on a canvas, drawn by PixiJS at a whole number of device pixels each. */
export class Surface {
  readonly canvas = document.createElement("canvas");
  private readonly context: CanvasRenderingContext2D;
  private readonly source: CanvasSource;
  private readonly sprite: Sprite;
  private image: ImageData | undefined;

  static async create(width: number, height: number): Promise<Surface> {
    starting ??= startRenderer(detectGpu() ? "webgl" : "canvas");
    await starting;
    return new Surface(width, height);
  }

  private constructor(width: number, height: number) {
    // A texture made from a buffer never updates under the canvas renderer, so the pixels go through a canvas.
    const pixels = Object.assign(document.createElement("canvas"), { width, height });
    this.context = pixels.getContext("2d") as CanvasRenderingContext2D;
    this.source = new CanvasSource({ resource: pixels, scaleMode: "nearest" });
    this.sprite = new Sprite(new Texture({ source: this.source }));
    Object.assign(this.canvas, { width, height });
    // A plain canvas is wiped too when the graphics card is reset.
    for (const each of [pixels, this.canvas]) each.addEventListener("contextrestored", () => this.paint());
    surfaces.add(this);
  }

  /** Between two whole scales, it is drawn at the larger, and the browser shrinks it smoothly. */
  resize(scale: number): void {
    const whole = Math.max(1, Math.ceil(scale));
    const { canvas, source } = this;
    Object.assign(canvas, { width: source.width * whole, height: source.height * whole });
    this.sprite.scale.set(whole);
    canvas.style.width = `${(source.width * scale) / devicePixelRatio}px`;
    canvas.style.height = `${(source.height * scale) / devicePixelRatio}px`;
    canvas.style.imageRendering = scale === whole ? "" : "auto";
    this.paint();
  }

  draw({ width, height, pixels }: Pick<Display, "width" | "height" | "pixels">): void {
    this.image = new ImageData(pixels as Uint8ClampedArray<ArrayBuffer>, width, height);
    this.paint();
  }

  paint(): void {
    const { width, height } = this.canvas;
    if (!renderer || !this.image) return;
    this.context.putImageData(this.image, 0, 0);
    this.source.update();
    if (renderer.width < width || renderer.height < height)
      renderer.resize(Math.max(renderer.width, width), Math.max(renderer.height, height));
    renderer.render(this.sprite);
    const drawn = renderer.canvas as HTMLCanvasElement;
    this.canvas.getContext("2d", { alpha: false })?.drawImage(drawn, 0, 0, width, height, 0, 0, width, height);
  }

  destroy(): void {
    surfaces.delete(this);
    this.sprite.destroy({ texture: true, textureSource: true });
    this.canvas.remove();
  }
}
