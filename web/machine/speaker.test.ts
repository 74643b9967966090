import { expect, test, vi } from "vitest";

test("sound comes back from iOS's interruption, at a touch or when the page is seen again", async () => {
  const [page, contexts] = [new EventTarget(), []];
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  vi.stubGlobal("document", page);
  vi.stubGlobal(
    "AudioContext",
    class {
      state = "suspended";
      constructor() {
        contexts.push(this);
      }
      async resume() {
        this.state = "running";
      }
    },
  );
  await import("./speaker.ts");
  page.dispatchEvent(new Event("keydown"));
  for (const event of ["pointerup", "visibilitychange"]) {
    contexts[0].state = "interrupted";
    page.dispatchEvent(new Event(event));
    expect(contexts.map(({ state }) => state)).toEqual(["running"]);
  }
});
