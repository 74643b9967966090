/** Is told how much real time has passed, and the `performance.now()` by which it should be done. */
export type Ticker = (elapsedMs: number, deadline: number) => void;

/** After a longer stall the machines fall behind, instead of racing to catch up. */
const LONGEST_TICK_MS = 400;
const LEAST_WORK_MS = 10;
const MOST_WORK_MS = 40;

const tickers = new Set<Ticker>();
let previous: number | undefined;
let scheduled = false;

/** Calls `ticker` for each frame that the page draws, and so not while it is hidden. Returns the function that ends it. */
export function onTick(ticker: Ticker): () => void {
  tickers.add(ticker);
  schedule();
  return () => tickers.delete(ticker);
}

function schedule(): void {
  if (!scheduled) requestAnimationFrame(tick);
  scheduled = true;
}

function tick(now: number): void {
  const elapsed = Math.min(LONGEST_TICK_MS, now - (previous ?? now));
  scheduled = false;
  previous = tickers.size > 0 ? now : undefined;
  if (tickers.size > 0) schedule();
  // Where drawing is slow, each tick has more virtual time to make up, and gets longer to do it in.
  const end = performance.now() + Math.min(MOST_WORK_MS, Math.max(LEAST_WORK_MS, elapsed * 0.6));
  let left = tickers.size;
  for (const ticker of tickers) {
    const start = performance.now();
    ticker(elapsed, start + Math.max(2, (end - start) / Math.max(1, left--)));
  }
}

document.addEventListener("visibilitychange", () => {
  previous = undefined;
});
