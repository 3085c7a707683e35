import { startApp } from "./app/start";
import { serverHost } from "./engine/server-host";

void startApp(serverHost());
