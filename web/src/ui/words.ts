/** "1 row", "1,200 rows". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The engine's messages are written to follow a file's name, and so begin in lower case. */
export function sentence(text: string): string {
  const begun = text.replace(/^(?!podium|\S*[._]\w)\p{Ll}/u, (letter) => letter.toUpperCase());
  return begun === "" || /[.?!:]$/.test(begun) ? begun : `${begun}.`;
}
