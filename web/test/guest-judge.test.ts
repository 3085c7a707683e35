// Judges and scorekeepers, on phones and on a bad network.
import assert from "node:assert/strict";
import { button, checkScreen, see } from "./browser";
import { eventOf, numberField, PHONE, wake, withGuest } from "./guest-event";
import { host, served } from "./served";

const TEAMS = ["Kites", "<i>Tides</i>", "Moss"];
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const cut = (page) => page.route("**/api/**", (route) => route.abort());
const mend = async (page) => (await page.unrouteAll(), wake(page));

async function fill(page, idea, build) {
  await page.getByRole("radio", { name: idea, exact: true }).check();
  await page.getByLabel("Build").fill(build);
}

async function mark(page, idea, build) {
  await fill(page, idea, build);
  await button(page, /^Save$/).click();
}

async function judging(use, options) {
  const event = await eventOf(host, "card", TEAMS);
  const link = await event.link("Ivo");
  await withGuest(
    host,
    link,
    async (page) => (await button(page, "Next: Kites").click(), use(page, event, link)),
    options,
  );
}

served("a judge marks, is told of a bad mark at once, abstains and revises", () =>
  judging(
    async (page, event, link) => {
      await see(page, "Table: 1");
      assert.equal(await page.locator(":checked").count(), 0);
      await button(page, "Save").click();
      await see(page, "This needs an answer.");
      await checkScreen(page);
      await mark(page, "8", "13");
      await see(page, "1 mark was not accepted.");
      await see(page, "This breaks the organiser’s rule “Build != 13”.");
      assert.equal(await page.getByLabel("Build").inputValue(), "13");
      await page.getByLabel("Remark").fill("<b>Neat</b>");
      await mark(page, "8", " 7,50");
      await heading(page, "<i>Tides</i>");
      await button(page, "Abstain").click();
      await heading(page, "Moss");
      await mark(page, "0", "20");
      await see(page, "All 3 done");
      await see(page, "Remark: <b>Neat</b>");
      await checkScreen(page);
      await button(page, /^Moss/).click();
      await mark(page, "1", "20");
      await see(page, "Idea: 1 · Build: 20");
      await see(page, "Saved: Moss");
      assert.deepEqual(await event.rows(), ["Kites,Ivo,8,7.5,<b>Neat</b>", "Moss,Ivo,1,20,"]);
      assert.equal(page.url(), link);
    },
    { ...PHONE, colorScheme: "dark" },
  ),
);

served("a half-filled card outlasts a reload and a new field, which makes a saved card due again", () =>
  judging(async (page, event) => {
    await mark(page, "5", "5");
    await heading(page, "<i>Tides</i>");
    await fill(page, "3", "1");
    await page.reload();
    await page.getByLabel("Remark").fill("Half");
    await event.setOwn("setup", { ...event.setup, fields: [numberField("Pitch", 50), ...event.setup.fields] });
    await wake(page);
    await see(page, "Pitch");
    await page.keyboard.type(" done");
    assert.equal(await page.getByLabel("Remark").inputValue(), "Half done");
    assert.equal(await page.getByLabel("Build").inputValue(), "1");
    await page.goBack();
    await see(page, "3 of 3 left");
    await button(page, /^Kites Needs a new answer/).waitFor();
  }),
);

served("marks made and revised with no network outlast a reload, and arrive", () =>
  judging(async (page, event) => {
    await cut(page);
    await mark(page, "5", "5");
    await heading(page, "<i>Tides</i>");
    await mark(page, "6", "6");
    await heading(page, "Moss");
    await button(page, "Back to the list").click();
    await button(page, /^Kites/).click();
    await mark(page, "9", "9");
    const [warning] = await Promise.all([page.waitForEvent("dialog"), page.reload()]);
    assert.equal(warning.type(), "beforeunload");
    await see(page, "2 marks are on this phone only; keep this page open.");
    const other = await page.context().newPage();
    await cut(other);
    await other.goto(page.url());
    await see(other, "2 marks are on this phone only");
    assert.equal(await page.getByText(/^Saved/).count(), 0);
    await mend(page);
    await see(page, "Saved: Kites");
    assert.deepEqual(await event.rows(), ["Kites,Ivo,9,9,", "<i>Tides</i>,Ivo,6,6,"]);
    await button(other, /^Kites Saved Idea: 9/).waitFor();
  }),
);

served("a mark whose answer is lost is there once, though judging has closed since", () =>
  judging(async (page, event) => {
    const bodies = new Set();
    page.on("request", (request) => request.postData() && bodies.add(request.postData()));
    await page.route("**/api/judge", async (route) => (await route.fetch(), route.abort()));
    await mark(page, "5", "5");
    await heading(page, "<i>Tides</i>");
    await page.reload();
    await see(page, "1 mark is on this phone only");
    await event.setOwn("judging", { isOpen: false });
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await wake(page);
    await see(page, "Saved: Kites");
    assert.equal(bodies.size, 1);
    assert.equal((await event.state()).steps.filter(({ author }) => author).length, 1);
    assert.deepEqual(await event.rows(), ["Kites,Ivo,5,5,"]);
  }),
);

served("two devices on one card are shown both, and the judge chooses", () =>
  judging((phone, event, link) =>
    withGuest(host, link, async (tablet) => {
      await button(tablet, "Next: Kites").click();
      await fill(tablet, "2", "2");
      await mark(phone, "9", "9");
      await see(phone, "Saved: Kites");
      await button(tablet, "Save").click();
      await see(tablet, "Already saved");
      assert.equal(
        await tablet.locator(".versions").textContent(),
        "On this phoneIdea: 2Build: 2Already savedIdea: 9Build: 9",
      );
      await checkScreen(tablet);
      await button(phone, "Back to the list").click();
      await button(phone, /^Kites/).click();
      await fill(phone, "7", "7");
      await button(tablet, "Use this phone’s").click();
      await see(tablet, "Saved: Kites");
      await button(phone, /^Save$/).click();
      await button(phone, "Keep the saved one").click();
      assert.equal(await phone.getByLabel("Build").inputValue(), "2");
      assert.deepEqual(await event.rows(), ["Kites,Ivo,2,2,"]);
    }),
  ),
);

served("a mark that judging closed on stays readable, and can be sent once it reopens", () =>
  judging(async (page, event) => {
    await cut(page);
    await mark(page, "4", "11");
    await heading(page, "<i>Tides</i>");
    await event.setOwn("judging", { isOpen: false });
    await mend(page);
    await see(page, "1 mark was not accepted.");
    await see(page, "Judging has closed.");
    await button(page, "Show").click();
    await see(page, "Build: 11");
    await checkScreen(page);
    await event.setOwn("judging", { isOpen: true });
    await wake(page);
    await button(page, "Send again").click();
    await see(page, "Saved: Kites");
    assert.deepEqual(await event.rows(), ["Kites,Ivo,4,11,"]);
  }),
);

served("a revoked link keeps its marks for the new one, and from another judge's", () =>
  judging(async (page, event) => {
    await event.set(["link", event.ids.Ivo, {}]);
    await mark(page, "4", "11");
    await heading(page, "This link does not work");
    await page.reload();
    await heading(page, "This link does not work");
    await see(page, "Build: 11");
    await checkScreen(page);
    await page.goto(await event.link("Jun"));
    await see(page, "3 of 3 left");
    await page.goto(await event.link("Ivo"));
    await see(page, "Saved: Kites");
    assert.deepEqual(await event.rows(), ["Kites,Ivo,4,11,"]);
  }),
);

served("a browser that refuses storage says so, and still sends", () =>
  judging(async (page, event) => {
    await page.addInitScript("Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })");
    await page.reload();
    await see(page, "This browser will not store your marks.");
    await mark(page, "4", "11");
    await see(page, "Saved: Kites");
    assert.deepEqual(await event.rows(), ["Kites,Ivo,4,11,"]);
  }),
);

served("a scorekeeper goes down the teams of a round, past those that someone else sent", async () => {
  const event = await eventOf(host, "round", [...TEAMS, "Owls"]);
  await event.set(event.card("Jun", "<i>Tides</i>", [3], { round: event.setup.rounds[0].id }));
  await withGuest(host, await event.link("Ivo"), async (page) => {
    await see(page, "Sent by someone else");
    await page.getByRole("form", { name: "Kites" }).getByLabel("Points").focus();
    await page.keyboard.type("7\n21\n");
    await see(page, "Give a whole number from 0 to 20.");
    await checkScreen(page);
    await page.keyboard.press("Backspace");
    await page.keyboard.type("\n9");
    await button(page, "Go to Maps").click();
    await see(page, "Saved: Owls, Music");
    await see(page, "4 of 4 left");
    assert.deepEqual(await event.rows(), ["<i>Tides</i>,Music,3", "Kites,Music,7", "Moss,Music,2", "Owls,Music,9"]);
    await page.getByLabel("Round").selectOption("Music");
    await page.getByRole("form", { name: "Kites" }).getByLabel("Points").clear();
    await page.keyboard.press("Enter");
    await see(page, "Removed: Kites, Music");
    assert.deepEqual(await event.rows(), ["<i>Tides</i>,Music,3", "Moss,Music,2", "Owls,Music,9"]);
  });
});

served("a scorekeeper sends a match, confirms a repeat, corrects one and removes one", async () => {
  const event = await eventOf(host, "match", TEAMS);
  await withGuest(
    host,
    await event.link("Ivo"),
    async (page) => {
      await page.clock.setFixedTime("2026-04-03T20:00:00Z");
      await page.reload();
      const send = async (goals) => {
        await page.getByLabel("Home", { exact: true }).selectOption("Kites");
        await page.getByLabel("Away", { exact: true }).selectOption("Moss");
        await page.getByLabel("Home goals").fill(goals);
        await page.getByLabel("Away goals").fill("0");
        await button(page, /^Save$/).click();
      };
      await send("1");
      await see(page, "Saved: Kites v Moss, 2026-04-04");
      await checkScreen(page);
      await send("2");
      await button(page, "They met again that day").click();
      await see(page, "Saved: Kites v Moss");
      assert.deepEqual(await event.rows(), ["2026-04-04,Kites,Moss,1,0", "2026-04-04,Kites,Moss,2,0"]);
      await send("3");
      await button(page, "Home goals: 1").click();
      await button(page, "Remove this result").click();
      await see(page, "Removed: Kites v Moss");
      assert.deepEqual(await event.rows(), ["2026-04-04,Kites,Moss,3,0"]);
    },
    { ...PHONE, timezoneId: "Pacific/Auckland" },
  );
});
