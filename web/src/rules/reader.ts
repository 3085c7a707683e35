// Reads one statement's tokens against a form that the questions write.
import { foldName, isPlainName, quoteName } from "./quoting";
import { tokenize, type Token } from "./statements";

/** A column as rules write it, such as Team, `Idea (1-10)` or list.track. */
export type Column = string;

/** A number as rules write it, so that nothing is lost to rounding. */
export type Figure = string;

/** The heading that a column stands for. */
export function headingOf(column: Column): string {
  return tokenize(column).at(-1)?.value ?? "";
}

class Mismatch extends Error {}

export function mismatch(): never {
  throw new Mismatch();
}

export class Reader {
  private at = 0;

  /** `defined` holds the folded names to which the rules give a meaning of their own. */
  constructor(
    private readonly tokens: Token[],
    private readonly headings: string[],
    private readonly defined: Set<string>,
  ) {}

  /** What `read` gives, or undefined with nothing consumed. */
  attempt<T>(read: () => T): T | undefined {
    const start = this.at;
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Mismatch)) throw error;
      this.at = start;
      return undefined;
    }
  }

  end(): void {
    if (this.at < this.tokens.length) mismatch();
  }

  /** Consumes these words and signs, if they come next. */
  take(source: string): boolean {
    const wanted = tokenize(source);
    const fits = wanted.every(({ kind, value }, index) => {
      const token = this.tokens[this.at + index];
      if (token?.kind !== kind) return false;
      return kind === "word" ? token.value.toLowerCase() === value.toLowerCase() : token.value === value;
    });
    if (fits) this.at += wanted.length;
    return fits;
  }

  expect(source: string): void {
    if (!this.take(source)) mismatch();
  }

  /** What `read` gives after these words, which must come next. */
  after<T>(source: string, read: () => T): T {
    this.expect(source);
    return read();
  }

  /** What `read` gives, where these words must follow it. */
  before<T>(source: string, read: () => T): T {
    const value = read();
    this.expect(source);
    return value;
  }

  private next(kind: Token["kind"]): string {
    const token = this.tokens[this.at++];
    return token?.kind === kind ? token.value : mismatch();
  }

  text = (): string => this.next("text");

  figure = (): Figure => (this.take("-") ? "-" : "") + this.next("number");

  whole = (): number => {
    const digits = this.next("number");
    return /^\d{1,6}$/.test(digits) ? Number(digits) : mismatch();
  };

  name = (): string => {
    if (this.tokens[this.at]?.kind === "name") return this.next("name");
    const word = this.next("word");
    return isPlainName(word) || /^(highest|lowest)$/i.test(word) ? word : mismatch();
  };

  private heading(name: string): string {
    if (this.defined.has(foldName(name))) mismatch();
    if (this.headings.includes(name)) return name;
    return this.headings.find((heading) => foldName(heading) === foldName(name)) ?? name;
  }

  column = (): Column => {
    const name = this.name();
    return this.take(".") ? `${quoteName(name)}.${quoteName(this.name())}` : quoteName(this.heading(name));
  };

  /** One column, or all those of a range. */
  range = (): Column[] => {
    const first = this.column();
    if (!this.take("..")) return [first];
    const all = this.headings.map(quoteName);
    const from = all.indexOf(first);
    const to = all.indexOf(this.column());
    return from >= 0 && to >= from ? all.slice(from, to + 1) : mismatch();
  };

  list<T>(read: () => T): T[] {
    const items = [read()];
    while (this.take(",")) items.push(read());
    return items;
  }

  columns = (): Column[] => this.list(this.range).flat();
}

const SHORTEST_RANGE = 4;

/** A long run of neighbours becomes a range. */
export function writeColumns(columns: Column[], headings: string[]): string {
  const all = headings.map(quoteName);
  const parts: string[] = [];
  for (let index = 0; index < columns.length;) {
    const from = all.indexOf(columns[index] ?? "");
    let run = 1;
    while (from >= 0 && index + run < columns.length && columns[index + run] === all[from + run]) run++;
    if (run < SHORTEST_RANGE) run = 1;
    parts.push(run > 1 ? `${columns[index]}..${columns[index + run - 1]}` : `${columns[index]}`);
    index += run;
  }
  return parts.join(", ");
}
