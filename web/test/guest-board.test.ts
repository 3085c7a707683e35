// The public board, and an entrant's feedback.
import assert from "node:assert/strict";
import { button, checkScreen, see } from "./browser";
import { makeEvent } from "./event-api";
import { eventOf, wake, withGuest } from "./guest-event";
import { host, served } from "./served";

const LONG = `<i>Tides</i>${"w".repeat(80)}`;
const RULES = 'entry Team\nrank by mean(Idea + Build) as "score"\nprize "Gold cup" top 1\n';

async function order(page, names) {
  await page.waitForFunction(
    (wanted) => [...document.querySelectorAll("tbody th bdi")].map((name) => name.textContent).join() === wanted,
    names.join(),
  );
}

served("a hackathon's team that nobody has marked is said to be so", async () => {
  const event = await makeEvent(host.address, "Hackathon");
  const [entry] = await event.addEntries(["Kites", "Moss"]);
  const [judge] = await event.addJudges(["Ivo"]);
  await event.addCards([{ judge, entry, cells: [5, 5, 5] }]);
  await event.set([["board", event.id, { shows: "live" }]]);
  await withGuest(host, await event.link(), async (page) => {
    await order(page, ["Kites", "Moss"]);
    assert.match(await page.getByRole("row", { name: "Moss" }).textContent(), /not yet marked/);
  });
});

served("the board follows the day, from nothing to the final standings", async () => {
  const event = await eventOf(host, "card", ["Kites", LONG], { rules: RULES });
  await withGuest(host, await event.link(), async (page) => {
    await see(page, "The results will appear here.");
    assert.equal(await page.locator("h1").textContent(), "Harbour <b>Hack</b>");
    await checkScreen(page);
    await event.setOwn("board", { shows: "live" });
    await see(page, "There are no standings yet.");
    await event.set(event.card("Ivo", "Kites", [5, 5]), event.card("Ivo", LONG, [4, 4]));
    await order(page, ["Kites", LONG]);
    await see(page, "Provisional Judging is still open. 2 marks are still to come.");
    assert.equal(await page.getByText("Gold cup").count(), 0);
    await checkScreen(page);

    await page.evaluate(`glides = [];
      Element.prototype.animate = function () { glides.push(this.querySelector("th bdi").textContent) }`);
    const passing = event.card("Jun", "Kites", [0, 0]);
    await event.set(passing);
    await order(page, [LONG, "Kites"]);
    assert.deepEqual(await page.evaluate("glides"), [LONG, "Kites"]);
    await event.set(["card", passing[1], null]);

    await event.setOwn("board", { shows: "frozen", at: (await event.state()).last });
    await see(page, "Frozen");
    await event.set(event.card("Jun", LONG, [10, 20]));
    await event.setOwn("judging", { isOpen: false });
    await page.reload();
    await see(page, "Frozen");
    assert.deepEqual(await page.locator("td.is-criterion").allTextContents(), ["10", "8"]);
    assert.equal(await page.getByText("Gold cup").count(), 0);

    const slide = { contest: "", prize: "Gold cup", winners: [{ name: LONG, rank: "1", amount: "" }], hasMore: false };
    await event.setOwn("board", { shows: "reveal", slide, number: 1 });
    await page.locator(".slide").getByText(LONG).waitFor();
    await checkScreen(page);

    await event.setOwn("board", { shows: "live" });
    await order(page, [LONG, "Kites"]);
    await see(page, "Provisional Judging has closed. 1 mark is missing.");
    await event.set(event.card("Jun", "Kites", [], { isAbstention: true }));
    await see(page, /^Final$/);
    assert.equal(await page.getByRole("list", { name: "Prizes" }).textContent(), `Gold cup${LONG}`);
    await checkScreen(page);

    await event.setOwn("rules", { text: `${RULES}check count() = 9\n` });
    await see(page, "Provisional Judging has closed. The latest marks are not counted here yet.");
    await page.context().setOffline(true);
    await see(page, "Contact lost.");
    await order(page, [LONG, "Kites"]);
    await page.context().setOffline(false);
    await page.getByText("Contact lost.").waitFor({ state: "detached" });
    await event.set(["link", event.id, {}]);
    await see(page, "This link does not work");
  });
});

served("a projector turns its own pages, skips no row, and can be paused", async () => {
  const names = Array.from({ length: 40 }, (_, at) => `Team ${at}`);
  const event = await eventOf(host, "card", names, { rules: RULES });
  await event.set(...names.map((name, at) => event.card("Ivo", name, [0, at / 2])), [
    "board",
    event.id,
    { shows: "live" },
  ]);
  const projector = { viewport: { width: 1280, height: 720 }, reducedMotion: "reduce", colorScheme: "dark" };
  const use = async (page) => {
    await page.clock.install();
    await page.reload();
    await button(page, "Pause scrolling").waitFor();
    await checkScreen(page);
    const top = () => page.locator(".board-pages").evaluate((own) => own.scrollTop);
    const seen = new Set();
    do {
      const inView = await page.locator("tbody th bdi").evaluateAll((all) =>
        all.flatMap((name) => {
          const { x, top, bottom } = name.getBoundingClientRect();
          return [top + 2, bottom - 2].every((y) => document.elementFromPoint(x + 2, y) === name)
            ? name.textContent
            : [];
        }),
      );
      for (const name of inView) seen.add(name);
      await page.clock.runFor(8000);
    } while ((await top()) > 0);
    assert.deepEqual([...seen], [...names].reverse());
    await button(page, "Pause scrolling").click();
    await page.clock.runFor(200);
    await page.clock.runFor(8000);
    assert.equal(await top(), 0);
  };
  await withGuest(host, await event.link(), use, projector);
});

served("an entrant waits for feedback, and then reads it in a frame that runs no script", async () => {
  const event = await eventOf(host, "card", ["Kites", "Moss"]);
  await event.set(event.card("Ivo", "Kites", [5, 6]), event.card("Ivo", "Moss", [4, 4]));
  await withGuest(host, await event.link("Kites"), async (page) => {
    await see(page, "The feedback for Kites is not ready yet.");
    await checkScreen(page);
    await event.set(["judging", event.id, { isOpen: false }], ["feedback", event.id, { isReleased: true }]);
    await wake(page);
    await page.frameLocator("iframe").getByRole("heading", { name: "Kites" }).first().waitFor();
    assert.doesNotMatch(await page.locator("iframe").getAttribute("sandbox"), /scripts/);
    await page.waitForFunction(() => {
      const frame = document.querySelector("iframe");
      return frame.style.height && frame.contentDocument.documentElement.scrollHeight <= frame.clientHeight;
    });
    await checkScreen(page);
    await page.goto(new URL("/go#key=0", host.address).href);
    await see(page, "This link does not work");
  });
});
