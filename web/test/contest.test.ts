// From an empty start to the files that are handed out.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  button,
  choose,
  download,
  drop,
  FORM,
  FORM_ORDER,
  leaders,
  podium,
  startHost,
  tab,
  writeRules,
} from "./browser";

const host = await startHost();
after(() => host.close());

test("a form's export gives standings, a prize and every file, with no rule typed", () =>
  host.withPage(async (page) => {
    await choose(page, "Choose a file", { "form.csv": FORM });
    await leaders(page, FORM_ORDER);
    await page.getByText("podium guessed these rules").waitFor();
    await page.getByLabel("Title").fill("Spring fair");
    await button(page, "Add a prize").click();
    await page.getByRole("list", { name: "Prizes" }).getByText("Moss").waitFor();
    await page.locator(".audit [role=status]").waitFor();

    await tab(page, "Hand out");
    const results = await download(page, "Save the page");
    assert.equal(results.name, "spring-fair-results.html");
    assert.match(results.bytes.toString(), /class="prizes".*Moss/s);
    assert.doesNotMatch(results.bytes.toString(), /Ivo|<i>Tides/);
    assert.match((await download(page, "For the winners")).bytes.toString(), /Spring fair.*Moss/s);
    assert.match((await download(page, "For everyone")).bytes.toString(), /Moss.*Kites.*Tides/s);
    assert.match((await download(page, "Save the feedback")).bytes.toString("latin1"), /^PK.*moss\.html/s);
    assert.match((await download(page, "Page with details")).bytes.toString(), /Ivo/);
    assert.match((await download(page, /^Audit$/)).bytes.toString(), /About this audit/);

    const files = {
      sheet: FORM,
      rules: (await download(page, "Rules file")).bytes,
      book: (await download(page, "Workbook")).bytes,
    };
    const [sheet, rules, book] = Object.entries(files).map(([name, bytes]) => {
      writeFileSync(join(host.folder, name), bytes);
      return join(host.folder, name);
    });
    assert.equal((await download(page, "CSV")).bytes.toString(), podium("rank", "-q", "-r", rules, sheet));
    assert.equal(podium("winner", "-q", "--entry", "Which team?", "--by", "lowest place", book), "Moss\n");
  }));

test("every example opens with its winner", () =>
  host.withPage(async (page) => {
    const titles = await page.locator(".examples button").allTextContents();
    assert.ok(titles.length > 20);
    for (const title of titles) {
      await page.getByRole("button", { name: title, exact: true }).click();
      await page.locator(".board .gold, [role=alert]").first().waitFor();
      assert.deepEqual(await page.getByRole("alert").allTextContents(), [], title);
      await button(page, "Undo").click();
    }
  }));

test("an entry is explained, and compared with another", () =>
  host.withPage(async (page) => {
    await drop(page, { "form.csv": FORM });
    await button(page, "Moss").click();
    const dialog = page.getByRole("dialog", { name: "Moss" });
    await dialog.getByText("Ahead of Kites").waitFor();
    await dialog.getByLabel("Compare with").selectOption({ label: "<i>Tides</i>" });
    await dialog.getByText("Ahead of <i>Tides</i>").waitFor();
    await page.keyboard.press("Escape");
    await page.waitForFunction(
      () => document.activeElement.textContent === "Moss" && !document.querySelector("dialog"),
    );
  }));

test("the reveal goes from the last place to the first", () =>
  host.withPage(async (page) => {
    await drop(page, { "form.csv": FORM });
    await leaders(page, FORM_ORDER);
    await tab(page, "Hand out");
    await button(page, "Start the reveal").click();
    for (let named = 0; named <= FORM_ORDER.length; named++) {
      assert.deepEqual(await page.locator(".slide bdi").allTextContents(), FORM_ORDER.slice(FORM_ORDER.length - named));
      await page.keyboard.press("PageDown");
    }
  }));

test("a corrected sheet keeps the rules, and the work survives a reload until it is forgotten", () =>
  host.withPage(async (page) => {
    await drop(page, { "form.csv": FORM });
    await writeRules(page, "entry `Which team?`\nrank by sum(`Build (1-10)`)  # mine\n");
    await leaders(page, ["<i>Tides</i>", "Kites", "Moss"]);
    await drop(page, { "form (1).csv": FORM.replace("Kites,7,7", "Kites,7,17") });
    await button(page, "A corrected sheet").click();
    await leaders(page, ["Kites", "<i>Tides</i>", "Moss"]);
    await button(page, "Undo").click();
    await leaders(page, ["<i>Tides</i>"]);
    await button(page, "Redo").click();
    await leaders(page, ["Kites"]);

    await page.locator(".audit [role=status]").waitFor();
    await page.reload();
    await leaders(page, ["Kites", "<i>Tides</i>", "Moss"]);
    await tab(page, "Rules");
    await page.getByText("# mine").waitFor();

    await button(page, "Forget all").click();
    await page.getByRole("dialog").getByRole("button", { name: "Forget all" }).click();
    await button(page, "Choose a file").waitFor();
    const countRecords = () =>
      new Promise((resolve) => {
        indexedDB.open("podium").onsuccess = ({ target }) => {
          target.result.transaction("workbench").objectStore("workbench").count().onsuccess = (event) =>
            resolve(event.target.result);
        };
      });
    assert.equal(await page.evaluate(countRecords), 0);
  }));

test("work that version 1 saved opens whole, and that of a later version is left alone", () =>
  host.withPage(async (page) => {
    const store = (version) =>
      new Promise((resolve) => {
        indexedDB.open("podium").onsuccess = ({ target }) => {
          const records = target.result.transaction("workbench", "readwrite").objectStore("workbench");
          const [sheet, table] = ["a", "b"].map((digit) => digit.repeat(32));
          const rules = 'lookup t = "t.csv" on name\nrank by score + t.bonus';
          records.put(
            { version, job: { rules, sheets: [{ id: sheet, name: "s.csv" }], tables: [{ id: table, name: "t.csv" }] } },
            "work",
          );
          records.put(
            new Map([
              [sheet, new Blob(["name,score\nAda,1\nBen,2\n"])],
              [table, new Blob(["name,bonus\nAda,5\nBen,0\n"])],
            ]),
            "files",
          );
          records.transaction.oncomplete = resolve;
        };
      });
    await button(page, "Choose a file").waitFor();
    await page.evaluate(store, 1);
    await page.reload();
    await leaders(page, ["Ada", "Ben"]);
    await page.evaluate(store, 2);
    for (let time = 0; time < 2; time++) {
      await page.reload();
      await page.getByText("work from a later podium").waitFor();
      await drop(page, { "form.csv": FORM });
      await leaders(page, FORM_ORDER);
    }
  }));

test("pasted cells, more scores, a list of entries and earlier standings go in", () =>
  host.withPage(async (page) => {
    await button(page, "Paste cells").click();
    await page.getByRole("textbox").fill("team\tpoints\nOtters\t9\nVoles\t4");
    await button(page, "Use these cells").click();
    await leaders(page, ["Otters", "Voles"]);
    await writeRules(page, 'entry team\nlookup t = "lists/teams.csv" on team\nrank by sum(points)\nshow t.town');
    await choose(page, "Add teams.csv", { "whatever.csv": "team,town\nOtters,Ayr\nVoles,Bude\n" });
    await page.getByRole("cell", { name: "Bude" }).waitFor();
    await drop(page, { "week2.csv": "team,points\nOtters,1\nVoles,8\n" });
    await button(page, "More scores").click();
    await leaders(page, ["Voles", "Otters"]);
    await drop(page, { "before.csv": "place,team\n1,Otters\n2,Voles\n" });
    await button(page, "Earlier standings").click();
    await page.getByRole("row", { name: /Voles.*▲1/ }).waitFor();
  }));
