// Where the keyboard goes in a view that is mostly for playing.

const FIELDS = "input:not([type=checkbox]), textarea, dialog, [contenteditable]";

export function isInField(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest(FIELDS) !== null;
}

/**
 * After a click on a button, Enter and Space are meant for the game, and must not press that button again. Somebody who
 * works the page by keyboard keeps their place. Returns the function that ends it.
 */
export function giveKeysToScreen(screenOf: (clicked: Element) => HTMLElement | null | undefined): () => void {
  const give = ({ target }: Event): void => {
    if (target instanceof Element && !isInField(target) && target.closest("button, a, summary"))
      screenOf(target)?.focus({ preventScroll: true });
  };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("click", (event) => event.detail > 0 && give(event), options);
  // A key of the pad does not take the focus, so in a frame nothing else would bring the keyboard in.
  addEventListener("pointerdown", (event) => (event.target as Element).closest?.(".key-pad") && give(event), options);
  // The link that led to this view was clicked before it was there.
  const { activeElement } = document;
  if (activeElement instanceof HTMLAnchorElement && !activeElement.matches(":focus-visible")) activeElement.blur();
  return () => listening.abort();
}

/** Moves the focus to the console nearest to a screen, in time for the key or paste under way to land there. */
export function focusConsoleBeside(screen: Element): boolean {
  for (let around = screen.parentElement; around; around = around.parentElement) {
    const input = around.querySelector<HTMLElement>(".console input");
    input?.focus();
    if (input) return true;
  }
  return false;
}
