// What a panel needs to know about its place on the page.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The size of the element that is given the ref. */
export function useSize<Target extends HTMLElement>(): [RefObject<Target | null>, { width: number; height: number }] {
  const target = useRef<Target>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    if (target.current) sizes.observe(target.current);
    return () => sizes.disconnect();
  }, []);
  return [target, size];
}

/** Whether any of the element is scrolled into sight. A change does not draw the component again. */
export function useInSight(target: RefObject<Element | null>): { readonly current: boolean } {
  const inSight = useRef(false);
  useLayoutEffect(() => {
    const sight = new IntersectionObserver((changes) => {
      inSight.current = changes[changes.length - 1].isIntersecting;
    });
    if (target.current) sight.observe(target.current);
    return () => sight.disconnect();
  }, []);
  return inSight;
}

/** Scrolls a list, and never the page, if its `selector` row or the `rowsAfter` it are out of sight. */
export function scrollToRow(list: HTMLElement | null, selector: string, rowsAfter = 0): void {
  const row = list?.querySelector<HTMLElement>(selector);
  if (!list || !row) return;
  const top = row.offsetTop - list.scrollTop;
  if (top < 0 || top + (1 + rowsAfter) * row.offsetHeight > list.clientHeight)
    list.scrollTop = row.offsetTop - list.clientHeight / 3;
}
