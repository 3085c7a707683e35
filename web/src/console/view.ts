// Which tab of the console is in view. It is in the address, so that a reload comes back to it.
import { signal } from "@preact/signals";

export const TABS = [
  { id: "overview", label: "Overview" },
  { id: "setup", label: "Set-up" },
  { id: "entries", label: "Entries" },
  { id: "judges", label: "Judges" },
  { id: "marks", label: "Marks" },
  { id: "results", label: "Standings" },
  { id: "board", label: "Board" },
  { id: "history", label: "History" },
] as const;

export type TabId = (typeof TABS)[number]["id"];

const wanted = new URLSearchParams(location.search).get("tab");
export const chosenTab = signal<TabId>(TABS.find(({ id }) => id === wanted)?.id ?? "overview");

export function showTab(id: TabId): void {
  const address = new URL(location.href);
  address.searchParams.set("tab", id);
  history.replaceState(null, "", address);
  chosenTab.value = id;
}
