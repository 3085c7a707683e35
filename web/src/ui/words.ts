/** "1 row", "1,200 rows". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** What follows the first `most` of a list of `count`: " and 4 more", or nothing. */
export function andMore(count: number, most: number): string {
  return count > most ? ` and ${(count - most).toLocaleString("en")} more` : "";
}

/** The first few names of many. */
export function someOf(names: string[], most = 5): string {
  return names.slice(0, most).join(", ") + andMore(names.length, most);
}

/** The engine's messages are written to follow a file's name, and so begin in lower case. */
export function sentence(text: string): string {
  const begun = text.replace(/^(?!podium|\S*[._]\w)\p{Ll}/u, (letter) => letter.toUpperCase());
  return begun === "" || /[.?!:]$/.test(begun) ? begun : `${begun}.`;
}
