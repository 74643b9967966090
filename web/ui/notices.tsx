import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "./button.tsx";

const QUICK_MS = 700;

export const notice = signal<string | undefined>(undefined);
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows a message at the foot of the page, for about as long as it takes to read. */
export function notify(message: string): void {
  notice.value = message;
  clearTimeout(timer);
  timer = setTimeout(dismiss, 3000 + message.length * 80);
}

/** Shows a message for as long as some work goes on, unless the work is quick. */
export async function notifyDuring<Result>(work: Promise<Result>, message: string): Promise<Result> {
  const showing = setTimeout(() => {
    clearTimeout(timer);
    notice.value = message;
  }, QUICK_MS);
  try {
    return await work;
  } finally {
    clearTimeout(showing);
    if (notice.peek() === message) dismiss();
  }
}

function dismiss(): void {
  notice.value = undefined;
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="status">
      {notice.value && (
        <div class="panel">
          <span>{notice.value}</span>
          <IconButton shape="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
