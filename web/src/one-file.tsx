// The page of podium.html.
import { notices, workerSource } from "podium-engine";
import { startApp } from "./app/start";
import { workerHost } from "./engine/worker-host";

void startApp(workerHost(workerSource, notices));
