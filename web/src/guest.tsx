// The page for judges, boards and entrants. It is small, for phones on bad Wi-Fi.
import "./ui/base.css";
import { render } from "preact";
import { keyInAddress } from "./engine/http";
import { Guest } from "./guest/Guest";

// A link that differs only after the # does not load the page again by itself.
addEventListener("hashchange", () => location.reload());

render(<Guest linkKey={keyInAddress()} />, document.getElementById("app") as HTMLElement);
