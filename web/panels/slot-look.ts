// How an instruction looks in the datapath and in the chart.

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** An instruction keeps one colour through the datapath and the chart. */
export function hueOf({ id }: { id: number }): string {
  return `hue-${id % 5}`;
}
