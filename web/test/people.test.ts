// The console's entries, judges and marks, in a browser.
import assert from "node:assert/strict";
import { button, checkScreen, choose, download, see, tab } from "./browser";
import { makeEvent } from "./event-api";
import { host, inBrowser } from "./served";

const dialog = (page) => page.getByRole("dialog").last();
const press = (page, name) => dialog(page).getByRole("button", { name, exact: true }).click();
const field = (page, name) => dialog(page).getByLabel(name, { exact: true });
const open = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const values = async (event, kind) => (await event.state()).all(kind).map(({ value }) => value);
const names = async (event, kind) => (await values(event, kind)).map(({ name }) => name);
const lines = (text) => text.trim().replaceAll('"', "").split(/\r?\n/).slice(1);
const sheet = async (event) => lines((await event.exported()).sheet);
const lastNote = async (event) => (await event.state()).steps.at(-1).note;

async function finish(page, name) {
  await press(page, name);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function paste(page, what, text) {
  await open(page, `Add ${what}`);
  await dialog(page).getByRole("textbox").fill(text);
}

async function hackathon() {
  const event = await makeEvent(host.address, "Hackathon");
  const entries = await event.addEntries(["Kites", "Moss", "Mossy", "Tides"]);
  return { ...event, entries, judges: await event.addJudges(["Ivo", "Jun", "Kai"]) };
}

inBrowser("a plain list loses its heading and keeps its commas, and cells bring their details", async (page) => {
  const event = await makeEvent(host.address, "Hackathon");
  await page.goto(event.console("entries"));
  await paste(page, "entries", "Team\n Lee,  Ann \n\nJo’s\nＪＯ'S\nTotal");
  await see(page, "Comes twice");
  await finish(page, "Add 3 entries");
  assert.deepEqual(await names(event, "entry"), ["Lee, Ann", "Jo’s", "Total"]);

  await paste(
    page,
    "entries",
    'No\ttrack\tTeam name\tMail\n1\tAir\t=Kites\tk@x\n2\t\tjo\'s\n3\tAIR\t"Two\nlines"\t\tstray',
  );
  await see(page, "There already");
  await field(page, "Column 1 is").selectOption("Leave out");
  await finish(page, "Add 2 entries");
  const { roster } = await event.exported();
  assert.match(roster.replaceAll('"', ""), /^\uFEFFTeam,Track,Table,Mail\s/);
  assert.deepEqual(lines(roster).slice(3), [" =Kites,Air,,k@x", "Two lines,Air,,"]);
  assert.equal(await lastNote(event), "Added 2 entries, with 1 new detail");
  assert.equal((await event.state()).setup.details[2].isShown, false);
  assert.match(
    (await download(page, "Download links")).bytes.toString(),
    /^"'=Kites","Air","","k@x","http:.*\/go#key=\w{20,}"/m,
  );
});

inBrowser("files are read with or without headings, and names are unique within a contest", async (page) => {
  const event = await makeEvent(host.address, "Chocolate contest");
  await page.goto(event.console("entries"));
  for (const [files, count, week] of [
    [{ "a.csv": "Spring\nWeek;Chocolate\n1;Noir\n2;Noir\n2;noir\n" }, "2 entries"],
    [{ "b.csv": "Milk\nSalt, sea\nNoir\n" }, "2 entries", "1"],
    [{ "c.json": '[{"Chocolate": "Mint", "Week": 3}]' }, "1 entry"],
  ]) {
    await open(page, "Add entries");
    await choose(page, "Choose a file", files);
    if (week) await field(page, "Week").fill(week);
    await finish(page, `Add ${count}`);
  }
  assert.deepEqual(lines((await event.exported()).roster), ["1,Noir", "2,Noir", "1,Milk", "1,Salt, sea", "3,Mint"]);
  await open(page, "Add entries");
  await choose(page, "Choose a file", { "d.csv": "A,1\nB,2\nC,3,4\nD,5\n" });
  await see(page, "Row 3: this row has 3 cells");
});

inBrowser("an entry is renamed over another's change, withdrawn, brought back and removed", async (page) => {
  const event = await hackathon();
  await event.addCards([{ judge: event.judges[0], entry: event.entries[0], cells: [1, 2, 3] }]);
  await page.goto(event.console("entries"));
  await open(page, "Kites");
  await field(page, "Name").fill("moss");
  await press(page, "Save");
  await see(page, "Another has this name already");
  await field(page, "Name").fill("Hawks");
  await event.set([
    [
      "entry",
      event.entries[0],
      { ...(await values(event, "entry"))[0], details: { [event.setup.details[0].id]: "Air" } },
    ],
  ]);
  await press(page, "Save");
  await see(page, "Someone else has changed Kites");
  assert.equal(await button(dialog(page), "Remove").count(), 0);
  await finish(page, "Save");
  assert.deepEqual(
    [lines((await event.exported()).roster)[0], await lastNote(event)],
    ["Hawks,Air,", "Renamed Kites to Hawks"],
  );
  for (const [action, rows] of [
    ["Withdraw", []],
    ["Bring back", ["Hawks,Ivo,1,2,3,"]],
  ]) {
    await open(page, "Hawks");
    await finish(page, action);
    assert.deepEqual(await sheet(event), rows);
  }
  await open(page, "Tides");
  await press(page, "Remove");
  await finish(page, "Yes, remove");
  assert.deepEqual(await names(event, "entry"), ["Hawks", "Moss", "Mossy"]);
});

inBrowser("judges are assigned, topped up after a late judge and a conflict, and reassigned", async (page) => {
  const event = await hackathon();
  const loads = async () => (await values(event, "judge")).map(({ entries }) => entries.length);
  await page.goto(event.console("judges"));
  await open(page, "Assign entries");
  await field(page, "Judges for each entry").fill("4");
  await see(page, "4 entries cannot have 4 judges");
  await field(page, "Judges for each entry").fill("2");
  await finish(page, "Assign");
  assert.deepEqual((await loads()).sort(), [2, 3, 3]);

  await paste(page, "judges", "Lou\nivo");
  await finish(page, "Add 1 judge");
  await see(page, "1 judge has nothing to mark");
  await open(page, "Top up");
  await finish(page, "Top up");
  assert.deepEqual(await loads(), [2, 2, 2, 2]);

  await open(page, "Lou");
  await dialog(page).getByLabel("Has a conflict with").first().check();
  await finish(page, "Save");
  await see(page, "1 entry is short of judges");
  await open(page, "Top up");
  await finish(page, "Top up");
  await open(page, "Reassign the entries of Ivo");
  await finish(page, "Reassign");
  assert.deepEqual([(await loads())[0], (await event.exported()).awaited.cards], [0, 8]);
  assert.equal(await button(page, "Top up").count(), 0);
});

inBrowser(
  "a link is copied and revoked, and only the QR cards print",
  async (page) => {
    const event = await hackathon();
    await event.addJudges(["Lou", "Max", "Ned", "Oli"]);
    await page.goto(event.console("judges"));
    await open(page, "Ivo");
    const old = await field(page, "Link").inputValue();
    await press(page, "Revoke the link");
    await press(page, "Yes, revoke the link");
    await see(page, "The old link no longer works");
    await press(page, "Copy link for Ivo");
    const link = await page.evaluate("navigator.clipboard.readText()");
    const status = async (own) =>
      (await fetch(new URL("/api/judge", own), { headers: { Authorization: `Bearer ${own.split("=")[1]}` } })).status;
    assert.deepEqual([await status(old), await status(link)], [401, 200]);
    await finish(page, "Close");

    await open(page, "Print QR cards");
    await see(page, "Phones cannot open these links");
    await page.locator(".qr-preview img").first().waitFor();
    for (const format of ["A4", "Letter"])
      assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 2);
    await page.emulateMedia({ media: "print" });
    const printed = (await page.innerText("body")).split(/\n+/);
    assert.deepEqual([printed.length, printed[0], printed[1], printed[3]], [28, "Harbour Hack", "Ivo", link]);
  },
  { permissions: ["clipboard-read"] },
);

inBrowser("paper cards are typed by keyboard, and a refusal keeps the typing", async (page) => {
  const event = await hackathon();
  const { text } = (await event.state()).get("rules");
  await event.set([["rules", event.id, { text: `${text}check Idea + Build < 20\n` }]]);
  await page.goto(event.console("marks"));
  await open(page, "Type in a card");
  await page.keyboard.type("iv\nmoss\n7\n8\n9\n");
  await see(page, "Saved the card of Ivo for Moss.");
  await page.keyboard.type("\nmo\n11\n10\n3\n");
  await see(page, "Several names have that");
  await page.keyboard.type("ki\n");
  await page.locator("input:focus[aria-invalid=true][inputmode]").waitFor();
  await page.keyboard.type("10\n");
  await dialog(page).getByRole("alert").getByText("Idea + Build").waitFor();
  await field(page, "Idea").fill("1");
  await page.keyboard.press("Enter");
  await see(page, "Saved the card of Ivo for Kites.");
  await page.keyboard.type("\nmoss\n1\n8\n9\n");
  await see(page, "There is already a card for this");
  await press(page, "Use mine instead");
  await see(page, "Saved the card of Ivo for Moss.");
  assert.deepEqual(await sheet(event), ["Moss,Ivo,1,8,9,", "Kites,Ivo,1,10,3,"]);
});

inBrowser("a card that changed meanwhile is shown both ways, and can be moved and removed", async (page) => {
  const event = await hackathon();
  const card = (mark, at = 0) => ({ judge: event.judges[at], entry: event.entries[0], cells: [mark, 5, 5] });
  const [, id] = await event.addCards([card(9, 1), card(1)]);
  await page.goto(event.console("marks"));
  await open(page, "Kites");
  await field(page, "Idea").fill("2");
  for (const mark of [3, 4]) {
    await event.set([["card", id, event.cardOf(card(mark))]]);
    await press(page, mark === 3 ? "Save" : "Use mine instead");
    await dialog(page)
      .getByRole("row", { name: `Idea ${mark} 2` })
      .waitFor();
  }
  await finish(page, "Use mine instead");
  assert.deepEqual(await sheet(event), ["Kites,Jun,9,5,5,", "Kites,Ivo,2,5,5,"]);

  await open(page, "Kites");
  assert.deepEqual((await page.locator(".card-history div").allTextContents()).slice(0, 2), [
    "Idea 4 → 2",
    "Idea 3 → 4",
  ]);
  await field(page, "Judge").fill("Jun");
  await press(page, "Save");
  await finish(page, "Use mine instead");
  assert.deepEqual(await sheet(event), ["Kites,Jun,2,5,5,"]);
  await open(page, "Kites");
  await press(page, "Remove");
  await finish(page, "Yes, remove");
  assert.deepEqual([await sheet(event), await lastNote(event)], [[], "Removed the card of Jun for Kites"]);
});

inBrowser("the marks that are said to count are those in the sheet", async (page) => {
  const event = await hackathon();
  const { judges, entries } = event;
  await event.addCards([
    ...[
      [0, 0],
      [0, 1],
      [1, 0],
      [2, 0],
    ].map(([judge, entry]) => ({ judge: judges[judge], entry: entries[entry], cells: [5, 5, 5] })),
    { judge: judges[0], entry: entries[2], isAbstention: true },
  ]);
  const [[, jun, kai], [, moss]] = [await values(event, "judge"), await values(event, "entry")];
  await event.set([
    ["entry", entries[1], { ...moss, isWithdrawn: true }],
    ["judge", judges[1], { ...jun, isSetAside: true }],
    ["judge", judges[2], { ...kai, conflicts: [entries[0]] }],
    ["setup", event.id, { ...event.setup, fields: event.setup.fields.map((own) => ({ ...own, isRequired: true })) }],
  ]);
  await page.goto(event.console("marks"));
  await see(page, "5 cards, of which 4 do not count");
  assert.deepEqual(await page.locator(".state-tag").allTextContents(), [
    ...["No: abstained", "No: conflict of interest", "No: judge set aside", "No: entry withdrawn", "Lacks Remark"],
  ]);
  assert.deepEqual(await sheet(event), ["Kites,Ivo,5,5,5,"]);
  await page.getByRole("searchbox").fill("KITES jun");
  await see(page, "1 card, of which 1 does not count");
  await tab(page, "Judges");
  await see(page, "1 of 5 cards done");
  assert.equal((await event.exported()).awaited.cards, 4);

  const fields = event.setup.fields.map((own, at) => (at === 0 ? { ...own, max: 4 } : own));
  await event.set([["setup", event.id, { ...event.setup, fields }]]);
  await page.goto(event.console("marks"));
  await see(page, "Yes, but Idea no longer fits the form");
});

for (const count of [1, 201])
  inBrowser(
    `a phone shows the whole of a name and of a remark under Counts, in a list of ${count}`,
    async (page) => {
      const event = await makeEvent(host.address, "Hackathon");
      const entries = await event.addEntries(Array.from({ length: count }, (_, at) => `Team ${at + 1}`));
      const [judge] = await event.addJudges(["Ivo"]);
      await event.addCards(entries.map((entry) => ({ judge, entry, cells: [5, 5, 5] })));
      const fields = event.setup.fields.map((own) => (own.max ? { ...own, max: 4 } : own));
      await event.set([["setup", event.id, { ...event.setup, fields }]]);
      await page.goto(event.console("marks"));
      const remark = page.getByText("Yes, but Idea, Build, Pitch no longer fit the form").first();
      await remark.waitFor();
      const spill = await remark.evaluate(({ parentElement: cell }) => [
        cell.scrollWidth - cell.clientWidth,
        cell.scrollHeight - cell.clientHeight,
      ]);
      assert.deepEqual(spill, [0, 0]);
      const name = button(page, `Team ${count}`);
      assert.equal(await name.evaluate((own) => own.scrollWidth - own.clientWidth), 0);
    },
    { viewport: { width: 360, height: 740 } },
  );

inBrowser("a round is typed down the grid, and a match is confirmed as a repeat", async (page) => {
  const quiz = await makeEvent(host.address, "Pub quiz");
  await quiz.addEntries(["Owls", "Foxes"]);
  await page.goto(quiz.console("marks"));
  await open(page, "Owls, Round 2: no score");
  await page.keyboard.type("7,5\n");
  await see(page, "Saved the score of Owls in Round 2.");
  await page.keyboard.type("0\n");
  await button(page, "Foxes, Round 2: 0").waitFor();
  assert.deepEqual(await sheet(quiz), ["Owls,Round 2,7.5", "Foxes,Round 2,0"]);

  const league = await makeEvent(host.address, "League");
  await league.addEntries(["Owls", "Foxes"]);
  await page.goto(league.console("marks"));
  await open(page, "Type in a result");
  await field(page, "Date").fill("2026-04-04");
  await page.keyboard.type("\no\nf\n2\n1\n");
  await see(page, "Saved the result of Owls v Foxes");
  await page.keyboard.type("f\no\n0\n3\n");
  await press(page, "They met again: keep both");
  await see(page, "Saved the result of Foxes v Owls");
  assert.deepEqual(await sheet(league), ["2026-04-04,Owls,Foxes,2,1", "2026-04-04,Foxes,Owls,0,3"]);
});

inBrowser(
  "the tabs and their dialogs pass axe on a phone",
  async (page) => {
    const event = await hackathon();
    await event.addCards([{ judge: event.judges[0], entry: event.entries[0], cells: [1, 2, 3] }]);
    await page.goto(event.console("entries"));
    for (const act of [
      () => see(page, "4 entries"),
      () => paste(page, "entries", "Team\tMail\nMoss\tm@x").then(() => see(page, "There already")),
      () => finish(page, "Close").then(() => open(page, "Kites")),
      () => finish(page, "Close").then(() => tab(page, "Judges")),
      () => open(page, "Ivo"),
      () => finish(page, "Close").then(() => open(page, "Assign entries")),
      () => finish(page, "Close").then(() => tab(page, "Marks")),
      () =>
        open(page, "Type in a card")
          .then(() => page.keyboard.type("ivo\nkites\n1\n1\n1\n"))
          .then(() => see(page, "There now")),
    ]) {
      await act();
      await checkScreen(page);
    }
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);
