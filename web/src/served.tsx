// The organiser's page in `podium serve`: an event's console, the list of events, or else the workbench.
import { render } from "preact";
import { startApp } from "./app/start";
import { Console } from "./console/Console";
import { openEvent } from "./console/live";
import { connect } from "./engine/engine";
import { serverHost } from "./engine/server-host";

const eventId = new URLSearchParams(location.search).get("event");
if (eventId) {
  connect(serverHost());
  openEvent(eventId);
  render(<Console />, document.getElementById("app") as HTMLElement);
} else void startApp(serverHost());
