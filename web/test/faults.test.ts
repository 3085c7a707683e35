// What goes wrong gets a plain message, and the work so far is kept.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, choose, drop, FORM, FORM_ORDER, isServed, leaders, startHost, tab, writeRules } from "./browser";

const host = await startHost();
after(() => host.close());

const alert = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();

test("a wrong file, an empty one and one past the limit are refused", () =>
  host.withPage(async (page) => {
    await drop(page, { "form.csv": FORM });
    await leaders(page, FORM_ORDER);
    await tab(page, "Sheet");
    await choose(page, "Add or replace", { "form.csv": Buffer.from("%PDF-1.7\n%\xe2\xe3\n\0\0\0stream", "latin1") });
    await alert(page, /PDF|not text/);
    await drop(page, { "form.csv": "" });
    await alert(page, "form.csv is empty");
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(Array(1200).fill(new Blob([new Uint8Array(1 << 20)])), "huge.csv"));
      return transfer;
    });
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await alert(page, "huge.csv has 1,200 MB, and the limit is");
    await tab(page, "Standings");
    await leaders(page, FORM_ORDER);
  }));

test("broken rules are marked in place, and nothing out of date is handed out", () =>
  host.withPage(async (page) => {
    await drop(page, { "form.csv": FORM });
    await leaders(page, FORM_ORDER);
    await writeRules(page, 'title "🥇"\nentry `Which team?`\nrank by count("🥇") + meen(`Idea (1-10)`)');
    await alert(page, "mean");
    await page.getByText("from before that change").waitFor();
    assert.match(await page.locator(".cm-lintRange-error").first().textContent(), /^meen/);
    await tab(page, "Hand out");
    assert.ok(await button(page, "Save the page").isDisabled());
    await page.keyboard.press("Control+z");
    await tab(page, "Standings");
    await leaders(page, FORM_ORDER);
  }));

test("the editor completes a column's name", () =>
  host.withPage(async (page) => {
    await drop(page, { "form.csv": FORM });
    await leaders(page, FORM_ORDER);
    await writeRules(page, "entry `Which team?`\nrank by max(");
    await page.keyboard.type("Buil");
    await page.getByRole("option", { name: "Build (1-10)" }).click();
    await page.keyboard.type(")");
    await leaders(page, ["<i>Tides</i>", "Moss", "Kites"]);
  }));

test("a stop points at its cell, and its cure is a button", () =>
  host.withPage(async (page) => {
    const rows = Array.from({ length: 900 }, (_, row) => `Runner ${row},${row === 700 ? "DNF" : 1000 - row}`);
    await drop(page, { "race.podium": "rank by lowest seconds", "race.csv": ["name,seconds", ...rows, ""].join("\n") });
    await alert(page, "DNF");
    assert.equal(await page.locator(".board").count(), 0);
    await button(page, "race.csv, row 702").click();
    assert.equal(await page.locator("td.pointed").textContent(), "DNF");
    await button(page, /treat "DNF" as blank/).click();
    await tab(page, "Standings");
    await leaders(page, ["Runner 899"]);
  }));

test("a heading that was reworded, and a name that was typed two ways, are mended by a choice", () =>
  host.withPage(async (page) => {
    await drop(page, { "form.csv": FORM });
    await leaders(page, FORM_ORDER);
    await drop(page, { "form.csv": FORM.replace("Idea (1-10)", "Concept").replace("Jun,Kites", "Jun,Kitess") });
    await button(page, "A corrected sheet").click();
    await page.getByLabel("The column to use for Idea (1-10)").selectOption("Concept");
    await leaders(page, ["Moss", "Kitess", "Kites"]);
    await page.locator(".audit summary").click();
    await button(page, /^Both are Kites$/).click();
    await leaders(page, FORM_ORDER);
  }));

test("the sheet shows its heading row, and a row that was left out", () =>
  host.withPage(async (page) => {
    await drop(page, { "quiz.csv": "Thursday quiz,\n,\nteam,points\nOtters,9\nVoles,4\nTotal,13\n" });
    await leaders(page, ["Otters", "Voles"]);
    await tab(page, "Sheet");
    assert.equal(await page.getByLabel("The headings are in row").inputValue(), "3");
    await page.getByRole("row", { name: /^6 Total 13 .*left out/ }).waitFor();
  }));

test("a server that has gone is told of, and the work goes on when it is back", { skip: !isServed }, () =>
  host.withPage(async (page) => {
    await drop(page, { "form.csv": FORM });
    await leaders(page, FORM_ORDER);
    await host.stopServer();
    await writeRules(page, "entry `Which team?`\nrank by count()\nthen alphabetical `Which team?`");
    await alert(page, "server does not answer");
    await host.startServerAgain();
    await button(page, "Try again").click();
    await leaders(page, ["<i>Tides</i>", "Kites", "Moss"]);
    assert.doesNotMatch(page.url(), /key/);
  }),
);

test("an address without its key says what is missing", { skip: !isServed }, () =>
  host.withPage(async (page) => {
    await page.waitForURL((url) => url.hash === "");
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await alert(page, /link/);
  }),
);

test("no sheet is left out, replaced or counted twice unasked", () =>
  host.withPage(async (page) => {
    const rows = (a, b) => `team,judge,score\nA,${a}\nB,${b}\n`;
    await drop(page, {
      "ann.csv": "team,judge,score,comments\nA,Ann,5,\nB,Ann,4,Fine\nC,Ann,1,\n",
      "s.csv": rows("Bob,1", "Bob,9"),
    });
    await button(page, "More scores").click();
    await writeRules(page, "entry team\nrank by sum(score)");
    await leaders(page, ["B", "A", "C"]);
    await drop(page, { "s.csv": rows("Cy,20", "Cy,0") });
    await button(page, "More scores").click();
    await page.getByRole("row", { name: /^1 A 26/ }).waitFor();
    await drop(page, { "s.csv": rows("Cy,2", "Cy,0") });
    await button(page, "A corrected s (2).csv").click();
    await page.getByRole("row", { name: /^2 A 8/ }).waitFor();
  }));

test("a second tab does not overwrite the first one's work unasked", () =>
  host.withPage(async (page) => {
    const other = await page.context().newPage();
    await other.goto(host.address);
    await button(other, "Choose a file").waitFor();
    await drop(page, { "form.csv": FORM });
    await page.locator(".audit [role=status]").waitFor();
    await drop(other, { "quiz.csv": "team,points\nOtters,9\nVoles,4\n" });
    await alert(other, "another tab");
    await page.reload();
    await leaders(page, FORM_ORDER);
    await button(other, "Keep this work instead").click();
    await other.getByText("another tab").waitFor({ state: "detached" });
    await page.reload();
    await leaders(page, ["Otters", "Voles"]);
  }));
