// The organiser's console, in a browser.
import assert from "node:assert/strict";
import { strFromU8, unzipSync } from "fflate";
import { button, checkScreen, download, drop, FORM, FORM_ORDER, leaders, see, tab, writeRules } from "./browser";
import { makeEvent } from "./event-api";
import { host, inBrowser } from "./served";

const confirm = (page, name) => button(page.getByRole("dialog"), name).click();
const editor = (page) => page.getByRole("textbox", { name: "The rules file" });

/** Kites leads Moss, and Moss Tides. Jun has not marked yet. */
async function hackathon() {
  const event = await makeEvent(host.address, "Hackathon");
  const entries = await event.addEntries(["Kites", "Moss", "Tides"]);
  const [judge] = await event.addJudges(["Ivo", "Jun"]);
  const card = (at, mark) => ({ judge, entry: entries[at], cells: [mark, 5, 5] });
  const cards = await event.addCards([card(0, 8), card(1, 6), card(2, 4)]);
  return { ...event, correct: (at, mark) => event.set([["card", cards[at], event.cardOf(card(at, mark))]]) };
}

inBrowser(
  "an event is started from a template, has its rules changed before any mark, and is deleted",
  async (page) => {
    await drop(page, { "form.csv": FORM });
    await leaders(page, FORM_ORDER);
    await page.getByRole("link", { name: "Events" }).click();
    await button(page, "Pub quiz").click();
    await page.getByLabel("Title").fill(" Thursday  quiz");
    await page.keyboard.press("Enter");
    await see(page, "Phones cannot reach this server yet");
    assert.match(await page.locator("[aria-current=step]").textContent(), /Add the entries/);
    await tab(page, "Standings");
    await see(page, "No marks yet");
    await button(page, "Add a tie-break").click();
    await page.getByRole("option", { name: "Lowest Points" }).first().waitFor({ state: "attached" });
    await page.getByLabel("Title").fill("Friday quiz");
    await button(page, "Use these rules").click();
    await page.locator(".is-draft").waitFor({ state: "detached" });
    assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
    await page.getByRole("link", { name: "Events" }).click();
    assert.equal((await download(page, "Download a backup")).bytes.toString("latin1", 0, 6), "SQLite");
    await button(page, "Delete Thursday quiz").click();
    await confirm(page, "Delete it for good");
    await see(page, "There are none yet");
    await page.getByRole("link", { name: "Rank a sheet" }).click();
    await leaders(page, FORM_ORDER);
  },
);

inBrowser("the standings follow the marks, and keep a dialog, the typing and few files", async (page) => {
  const event = await hackathon();
  const held = new Set();
  page.on("request", (request) => {
    if (request.url().includes("/files/")) held[request.method() === "PUT" ? "add" : "delete"](request.url());
  });
  await page.goto(event.console("results"));
  await leaders(page, ["Kites", "Moss"]);
  await see(page, "Provisional: judging is open, 3 cards are missing.");
  await button(page, "Moss").click();
  await Promise.all([page.waitForResponse(/files/), event.correct(1, 9)]);
  await page.getByLabel("Compare with").selectOption("Tides");
  await page.locator(".explanation table").first().waitFor();
  await page.keyboard.press("Escape");
  await leaders(page, ["Moss", "Kites"]);

  await page.getByLabel("Title").fill("Half ty");
  await see(page, /^Half ty \d/);
  await page.locator(".audit [role=status]").waitFor();
  const kept = await page.$$(".long-table, .audit b");
  await event.correct(2, 10);
  await leaders(page, ["Tides", "Moss"]);
  assert.deepEqual(await Promise.all(kept.map((part) => part.evaluate((own) => own.isConnected))), [true, true]);
  await page.keyboard.type("ped");
  assert.equal(await page.getByLabel("Title").inputValue(), "Half typed");
  await event.correct(0, 1);
  await leaders(page, ["Tides", "Moss", "Kites"]);
  await page.getByRole("cell", { name: "11", exact: true }).waitFor();
  assert.ok(held.size <= 4, `${held.size} files`);
  await tab(page, /^Sheet/);
  await page.locator(".cells").waitFor();
  assert.equal(await button(page, /Add or replace|Paste cells/).count(), 0);
});

inBrowser("a draft of the rules survives a reload, meets a conflict, and is told of when it stops", async (page) => {
  const event = await hackathon();
  const { rules } = await event.exported();
  await page.goto(event.console("results"));
  await writeRules(page, rules.replace("rank by", "rank by lowest"));
  await leaders(page, ["Tides", "Moss"]);
  await tab(page, "Hand out");
  await see(page, "These hand-outs follow your draft rules");
  await tab(page, "Board");
  await page.reload();
  await button(page, "See the draft").click();
  await leaders(page, ["Tides", "Moss"]);
  assert.equal((await event.exported()).rules, rules);

  await event.set([["rules", event.id, { text: "rank by Nothing" }]]);
  await see(page, "Other rules have been saved since you began it");
  await tab(page, "History");
  await see(page, "The saved rules give no standings");
  await button(page, "Put it right").click();
  await button(page, "Use these rules").click();
  await confirm(page, "Replace them");
  await page.locator(".banner").waitFor({ state: "detached" });
  assert.match((await event.exported()).rules, /rank by lowest/);
  await event.set([["rules", event.id, { text: `# Theirs\n${rules}` }]]);
  await leaders(page, ["Kites", "Moss"]);
  await tab(page, /^Rules/);
  assert.match(await editor(page).textContent(), /^# Theirs/);
});

inBrowser("the set-up renames a field in the rules, and overwrites nobody unawares", async (page) => {
  const event = await hackathon();
  await page.goto(event.console("setup"));
  const field = (number) => page.getByRole("group", { name: `field ${number}` });
  await field(1).getByLabel("Name").fill("Build");
  await see(page, "The name Build is taken");
  await field(1).getByLabel("Name").fill("Big idea");
  await field(1).getByLabel("Step").clear();
  await field(1).getByLabel("Step").pressSequentially("0.5");
  await button(page, "Save the set-up").click();
  await page.locator(".setup-saving").waitFor({ state: "detached" });
  const saved = await event.state();
  assert.match(saved.get("rules").text, /calibrate\(`Big idea` \+ Build \+ Pitch\)/);
  assert.equal(saved.setup.fields[0].step, 0.5);

  await button(field(3), "Remove").click();
  await see(page, /Pitch leaves the form.*3 cards.*are kept.*The rules use it/);
  await event.set([["setup", event.id, { ...saved.setup, title: "Theirs" }]]);
  await see(page, "Someone has saved another set-up");
  assert.equal(await field(3).getByLabel("Name").inputValue(), "Remark");
  await button(page, "Save the set-up").click();
  await confirm(page, "Replace it");
  await see(page, "The saved rules give no standings");
  await tab(page, "History");
  await button(page, /^Undo.*Changed the set-up/)
    .first()
    .click();
  await confirm(page, "Undo it");
  await page.locator(".banner").waitFor({ state: "detached" });
  assert.match((await event.exported()).sheet, /"Kites","Ivo",8,5,5/);
});

inBrowser("a reveal gives the board one slide at a time, and follows a correction", async (page) => {
  const event = await hackathon();
  const named = async () => (await event.state()).showing.slide.winners.map(({ name }) => name);
  const press = async (key, slide) => {
    await page.locator("[aria-disabled=false]", { hasText: /^Next$/ }).waitFor();
    await page.keyboard.press(key);
    await see(page, `Slide ${slide} of 4`);
  };
  await page.goto(event.console("board"));
  await button(page, "Begin the reveal").click();
  await page.getByRole("dialog").getByText("3 cards are missing").waitFor();
  await confirm(page, "Close judging and begin");
  await see(page, "Judging is closed");
  await see(page, "Slide 1 of 4");
  assert.deepEqual(await named(), []);
  await press("PageDown", 2);
  await press("ArrowRight", 3);
  await press("PageUp", 2);
  assert.deepEqual(await named(), ["Tides"]);

  await event.correct(2, 10);
  await see(page, "The board has gone back to the start");
  assert.deepEqual(await named(), []);
  await press("PageDown", 2);
  assert.deepEqual(await named(), ["Moss"]);
  await press("PageDown", 3);
  await press("PageDown", 4);
  assert.deepEqual(await named(), ["Tides", "Kites", "Moss"]);
  await button(page, "Show the final standings").click();
  await see(page, "The board is live");

  const files = unzipSync((await download(page, "Export this event")).bytes);
  assert.deepEqual(Object.keys(files), ["marks.csv", "entries.csv", "rules.podium"]);
  assert.match(strFromU8(files["marks.csv"]), /"Tides","Ivo",10,5,5/);
  await tab(page, "History");
  await see(page, "Showed 4 slides of the reveal");
  assert.equal(await button(page, /^Undo.*Showed/).count(), 0);
});

inBrowser("a reveal that begins on a live board, and is stopped, gives no prize or place away", async (page) => {
  const event = await hackathon();
  await event.set([
    ["board", event.id, { shows: "live" }],
    ["feedback", event.id, { isReleased: true }],
  ]);
  await page.goto(event.console("board"));
  await button(page, "Begin the reveal").click();
  await confirm(page, "Close judging and begin");
  await button(page, "Stop the reveal").click();
  await see(page, "Feedback is held back");
  const { shows, isJudgingOpen } = await event.board();
  assert.deepEqual([shows, isJudgingOpen], ["frozen", true]);
});

inBrowser("a second week's feedback waits to be released, and its reveal begins with that week", async (page) => {
  const event = await makeEvent(host.address, "Chocolate contest");
  const [judge] = await event.addJudges(["Ivo"]);
  const addWeek = async (contest) => {
    const [entry] = await event.addEntries([{ name: "Noir", contest }]);
    await event.addCards([{ judge, entry, cells: [1, 1, 1] }]);
  };
  const reveal = async (slide) => {
    await button(page, "Begin the reveal").click();
    if (slide > 1) await page.getByLabel("Begin with").waitFor();
    await confirm(page, "Close judging and begin");
    await see(page, `Slide ${slide} of`);
    await button(page, "Skip to the end").click();
    await confirm(page, "Show them");
  };
  await addWeek("1");
  await event.set([["feedback", event.id, { isReleased: true }]]);
  await page.goto(event.console("board"));
  await reveal(1);
  await button(page, "Open judging again").click();
  await see(page, "Feedback is held back");
  await addWeek("2");
  await reveal(3);
});

inBrowser("the history tells a correction, and undoes the later of two first", async (page) => {
  const event = await hackathon();
  await event.correct(1, 7);
  await event.correct(1, 9);
  await page.goto(event.console("history"));
  await page.getByRole("searchbox").fill("moss →");
  assert.deepEqual(await page.locator(".history-lines").allTextContents(), [
    "Ivo on Moss: Idea 7 → 9",
    "Ivo on Moss: Idea 6 → 7",
  ]);
  const undo = (text) => button(page.getByRole("listitem").filter({ hasText: text }), "Undo").click();
  await undo("6 → 7");
  await see(page, "A later step changed the same thing");
  await page.keyboard.press("Escape");
  for (const text of ["7 → 9", "6 → 7"]) {
    await undo(text);
    await confirm(page, "Undo it");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  assert.match((await event.exported()).sheet, /"Moss","Ivo",6,5,5/);
  await page.route("**/api/**", (route) => route.abort());
  await see(page, "podium's server does not answer");
});

for (const [width, colorScheme] of [
  [360, "dark"],
  [1366, "light"],
])
  inBrowser(
    `the console passes axe at ${width} pixels, in ${colorScheme}`,
    async (page) => {
      const event = await hackathon();
      await page.getByRole("link", { name: "Run an event" }).click();
      await button(page, "League").waitFor();
      await checkScreen(page, "events");
      await page.goto(event.console("setup"));
      await button(page, "Add a field").click();
      for (const [name, part] of [
        ["Set-up", ".setup-saving"],
        ["Overview", ".stages"],
        ["Standings", ".board"],
        ["History", ".history"],
        ["Board", ".board-controls"],
      ]) {
        await tab(page, name);
        await page.locator(part).waitFor();
        await checkScreen(page, name);
      }
      await button(page, "Begin the reveal").click();
      await confirm(page, "Close judging and begin");
      await see(page, "Slide 1 of 4");
      await checkScreen(page, "reveal");
    },
    { viewport: { width, height: 740 }, colorScheme },
  );
