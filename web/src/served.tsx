// The organiser's page in `podium serve`: an event's console, the list of events, or else the workbench.
import { showPage, startApp } from "./app/start";
import { Console, startConsole } from "./console/Console";
import { Events } from "./console/Events";
import { serverHost } from "./engine/server-host";

const host = serverHost();
const query = new URLSearchParams(location.search);
const eventId = query.get("event") ?? "";

if (/^[\da-f]{32}$/.test(eventId)) {
  startConsole(host, eventId);
  showPage(<Console />);
} else if (query.has("events") || query.has("event")) showPage(<Events />);
else void startApp(host);
