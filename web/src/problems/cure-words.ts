// What a cure's button says, for someone who does not read rules.

/** By the diagnostic's code, and then by the cure's first word. */
const FOR_CODES: Record<string, Record<string, string>> = {
  "similar-keys": { treat: "They are the same", allow: "They are different", names: "Keep every spelling apart" },
  "several-tables": { where: "Rank them all together", allow: "It is an entry" },
  "totals-row": { where: "It is no entry", allow: "It is an entry" },
};

const FOR_ANY: Record<string, string> = {
  allow: "Accept it as it is",
  read: "Read the sheet this way",
  treat: "Count it this way",
  where: "Leave those rows out",
  exclude: "Give it no place",
  once: "Count each once",
  then: "Break the tie",
  entry: "Rank these",
  ties: "Number ties this way",
};

export function cureWords(code: string, cure: string): string {
  const keyword = /^\w+/.exec(cure)?.[0] ?? "";
  const [, from, to] = /^treat\s+("[^"]*"|blank) as (blank|[\d.]+|"[^"]*")(?: in .*)?$/.exec(cure) ?? [];
  const ofTreat =
    to === "blank" ? `Pass over ${from}` : from && `Count ${from === "blank" ? "a blank" : from} as ${to}`;
  return FOR_CODES[code]?.[keyword] ?? ofTreat ?? FOR_ANY[keyword] ?? "Put this in the rules";
}
