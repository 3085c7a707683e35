import { type JSX, render } from "preact";
import { askAbout, connect } from "../engine/engine";
import type { Host } from "../engine/host";
import "../ui/base.css";
import { findColumns, reading } from "../work/columns";
import { intake } from "../work/intake";
import { followWork } from "../work/results";
import { keepWork } from "../work/storage";
import { work } from "../work/work";
import { App } from "./App";

export function showPage(page: JSX.Element): void {
  const root = document.getElementById("app") as HTMLElement;
  root.replaceChildren();
  render(page, root);
}

export async function startApp(host: Host): Promise<void> {
  connect(host);
  await keepWork();
  followWork();
  reading.subscribe(findColumns);
  // A link that is not valid is told of at once, and not after the first file has been chosen.
  if (work.peek().sheets.length === 0) void intake.start(async () => void (await askAbout()));
  showPage(<App />);
}
