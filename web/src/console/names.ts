// Names as they are sent, and as podium compares them. src/base/text/case_fold.c is the original.

const MOST_NAME_CHARACTERS = 200;
const UNSEEN = /[\u00AD\u200B\u200E\u200F\u2060\uFEFF]/g;
const collator = new Intl.Collator(undefined, { numeric: true });

export function tidyName(text: string): string {
  return text
    .replace(UNSEEN, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize();
}

/** By way of capitals, ß meets ss. The dotless ı is the one letter that this would wrongly join with another. */
function foldCase(text: string): string {
  return text.toLowerCase().replace(/[^ı]+/g, (part) => part.toUpperCase().toLowerCase().replaceAll("ς", "σ"));
}

/** Two names are one to podium where this is the same. */
export function foldKey(text: string): string {
  return foldCase(tidyName(text))
    .normalize()
    .replace(/[\uFF01-\uFF5E]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u2018-\u201B\u00B4\u02BC\u2032]/g, "'")
    .replace(/[\u201C-\u201F\u00AB\u00BB\u2033]/g, '"');
}

/** No two entries, and no two judges, may share it. */
export function identityOf(name: string, contest = ""): string {
  return `${foldKey(contest)}\n${foldKey(name)}`;
}

export function isTooLong(name: string): boolean {
  return [...name].length > MOST_NAME_CHARACTERS;
}

/** "Table 2" comes before "Table 10". */
export function compareNames(a: string, b: string): number {
  return collator.compare(a, b);
}

export function withoutAccents(text: string): string {
  return text.normalize("NFD").replace(/[\u0300-\u036F]/g, "");
}

/** A test for folded text, which must have every word of the search, with any accents. */
export function matcher(search: string): (folded: string) => boolean {
  const words = withoutAccents(foldKey(search)).split(" ");
  return (folded) => words.every((word) => withoutAccents(folded).includes(word));
}

/** What is wrong with a tidy name. */
export function nameFault(name: string, isTaken: boolean): string | undefined {
  if (name === "") return "This cannot be blank.";
  if (isTooLong(name)) return "Shorten this to 200 characters or fewer.";
  return isTaken ? "Another has this name already." : undefined;
}
