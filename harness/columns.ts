/** Makes lines of rows, with their cells in columns. */
export function align(rows: readonly (readonly string[])[], toRight = (_column: number): boolean => false): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column].length));
  return rows.map((row) =>
    row
      .map((cell, column) => (toRight(column) ? cell.padStart(width(column)) : cell.padEnd(width(column))))
      .join("  ")
      .trimEnd(),
  );
}
