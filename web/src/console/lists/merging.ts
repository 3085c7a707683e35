function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Their version with my changes, where both began from `base`. A list is of ids, which I added or took out. */
export function merged(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (mine === base) return theirs;
  if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) {
    const kept = (theirs as unknown[]).filter((id) => mine.includes(id) || !base.includes(id));
    return [...new Set([...kept, ...(mine as unknown[]).filter((id) => !base.includes(id))])];
  }
  if (!isRecord(base) || !isRecord(mine) || !isRecord(theirs)) return mine;
  const keys = Object.keys({ ...theirs, ...mine });
  return Object.fromEntries(keys.map((key) => [key, merged(base[key], mine[key], theirs[key])]));
}
