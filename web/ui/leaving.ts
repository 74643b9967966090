/** Makes the browser ask before the page is closed or reloaded, whenever that would lose something. */
export function askBeforeLeavingIf(wouldLoseWork: () => boolean): void {
  addEventListener("beforeunload", (event) => {
    if (wouldLoseWork()) event.preventDefault();
  });
}
