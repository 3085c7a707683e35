// Writes users' text into a statement, so that the engine reads it back as it was.

const RESERVED = /^(and|or|not|where|by|per|vs|as|in|blank|row|highest|lowest|alphabetical|among|repeat)$/i;

function between(quote: string, text: string): string {
  return quote + text.replace(/[\t-\r]/g, " ").replaceAll(quote, quote + quote) + quote;
}

/** A line end or a tab becomes a space, which matches it. */
export function quoteText(text: string): string {
  return between('"', text);
}

export function isPlainName(name: string): boolean {
  return /^(?!\d)[\p{L}\p{M}\p{Nd}_]+$/u.test(name) && !RESERVED.test(name);
}

/** A column's name, in backticks unless it is a plain one. */
export function quoteName(name: string): string {
  return isPlainName(name) ? name : between("`", name);
}

/** A name as the engine matches it: whatever its letter case, with spaces, `_` and `-` as one. */
export function foldName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .trim();
}
