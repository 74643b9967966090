const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** For HTML and XML, in text or attributes. Characters that XML forbids become U+FFFD. */
export function escapeMarkup(text: string): string {
  return text
    .replace(/[&<>"']/g, (character) => ENTITIES[character])
    .replace(/[^\t\n\r\P{Cc}]|[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}

/** For a cell. What a spreadsheet would take for a formula gets an apostrophe, and nothing can steer a terminal. */
export function inertText(given: string): string {
  const text = given.replace(/[^\t\n\r\P{Cc}]/gu, "?");
  return /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
}

export function toCsv(rows: readonly (readonly (string | number)[])[]): string {
  const field = (value: string | number): string => {
    if (typeof value === "number") return String(value);
    const inert = inertText(value);
    return /[",;\r\n\t]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  const text = rows.map((row) => `${row.map(field).join(",")}\r\n`).join("");
  // Excel reads UTF-8 only after a byte order mark.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}
