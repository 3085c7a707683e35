// The app in Chromium. PODIUM names the command, which serves it. With PODIUM_HOST=file, it is the page PODIUM_HTML.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { env } from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const isServed = env.PODIUM_HOST !== "file";

const command = resolve(env.PODIUM ?? "../build-test/podium");

function findChromium() {
  const paths = env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser"].map((name) => join(folder, name)),
  );
  return env.CHROMIUM ?? paths.find((path) => existsSync(path));
}

async function startServer(data, port) {
  const child = spawn(command, ["serve", "--port", port, "--data", data], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(child.stdout)) {
    const address = /http:\S+/.exec(line)?.[0];
    if (address) return { address, stop: () => child.exitCode ?? (child.kill(), once(child, "exit")) };
  }
  throw new Error("the server printed no address");
}

/** Whatever uses this must call `close`. */
export async function startHost() {
  const folder = mkdtempSync(join(tmpdir(), "podium-"));
  const data = join(folder, "podium.db");
  let server = isServed ? await startServer(data, "0") : undefined;
  const address = server?.address ?? pathToFileURL(resolve(env.PODIUM_HTML)).href;
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });

  /** A page with nothing saved. It fails on an uncaught error, a breach of its policy, or a request to elsewhere. */
  async function withPage(use, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 800 }, ...options });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on(
      "request",
      (request) =>
        /^http/.test(request.url()) &&
        new URL(request.url()).origin !== new URL(address).origin &&
        faults.push(request.url()),
    );
    try {
      await page.goto(address);
      await button(page, "Choose a file").waitFor();
      await use(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  return {
    folder,
    address,
    withPage,
    stopServer: () => server.stop(),
    startServerAgain: async (file = data) => (server = await startServer(file, new URL(address).port)),
    async close() {
      await browser.close();
      await server?.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

export function podium(...words) {
  return execFileSync(command, words, { encoding: "utf8" });
}

export function button(page, name) {
  return page.getByRole("button", { name });
}

export function see(page, text) {
  return page.getByText(text).first().waitFor();
}

export function tab(page, name) {
  return page.getByRole("tab", { name }).click();
}

export async function choose(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(
    Object.entries(files).map(([file, text]) => ({ name: file, mimeType: "", buffer: Buffer.from(text) })),
  );
}

export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Waits until the standings begin with these names. */
export async function leaders(page, names) {
  const shown = () => page.locator(".result:not(.stale) .board th button").allTextContents();
  await page
    .waitForFunction((wanted) => {
      const found = document.querySelectorAll(".result:not(.stale) .board th button");
      return wanted.every((name, index) => found[index]?.textContent === name);
    }, names)
    .catch(async () => assert.deepEqual([await shown(), await page.getByRole("alert").allTextContents()], [names, []]));
}

export async function writeRules(page, rules) {
  await tab(page, "Rules");
  await page.getByRole("textbox", { name: "The rules file" }).fill(rules);
}

export async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: saved.suggestedFilename(), bytes: readFileSync(await saved.path()) };
}

/** It has no fault that axe can find, and it and its dialogs fit the window. Frames hold the library's own pages. */
export async function checkScreen(page, screen = "the screen") {
  await page.evaluate(`${axe.source}; document.getAnimations().forEach((own) => own.cancel())`);
  const { violations } = await page.evaluate("axe.run({ iframes: false })");
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${screen}: ${id}: ${node.html}`)),
    [],
  );
  const fits = await page.evaluate(
    (width) =>
      document.documentElement.scrollWidth <= width &&
      [...document.querySelectorAll("dialog")].every((own) => own.scrollWidth <= own.clientWidth),
    page.viewportSize().width,
  );
  assert.ok(fits, `${screen} is too wide`);
}

/** An export as Google Forms writes one. Moss has the best mean, and Kites the greatest total. */
export const FORM = `Timestamp,Your name,Which team?,Idea (1-10),Build (1-10),Any comments?
3/14/2026 15:02:11,Ivo,Kites,8,7,"Neat, and it flies"
3/14/2026 15:03:40,Jun,Kites,7,8,
3/14/2026 15:04:02,Kai,Kites,7,7,
3/14/2026 15:09:15,Ivo,Moss,9,9,Better than Kites
3/14/2026 15:10:31,Jun,Moss,10,7,
3/14/2026 15:12:00,Ivo,<i>Tides</i>,4,9,
3/14/2026 15:13:27,Jun,<i>Tides</i>,3,10,
3/14/2026 15:14:48,Kai,<i>Tides</i>,5,9,<script>alert(1)</script>
`;

export const FORM_ORDER = ["Moss", "Kites", "<i>Tides</i>"];

/** The entry with the highest number wins. */
export function longSheet(rows, entries) {
  const lines = Array.from(
    { length: rows },
    (_, row) => `Entry ${row % entries},Judge ${Math.floor(row / entries)},${row % entries}.5`,
  );
  return ["team,judge,score", ...lines, ""].join("\n");
}
