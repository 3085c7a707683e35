// By keyboard, by screen reader, and on a small screen.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, checkScreen, drop, FORM, FORM_ORDER, leaders, startHost, tab, writeRules } from "./browser";

const host = await startHost();
after(() => host.close());

for (const [width, colorScheme] of [
  [360, "dark"],
  [1366, "light"],
])
  test(`every screen passes axe at ${width} pixels, in ${colorScheme}`, () =>
    host.withPage(
      async (page) => {
        await button(page, "Hackathon").waitFor();
        await checkScreen(page, "welcome");
        await button(page, "Hackathon").click();
        await page.locator(".audit summary").click();
        await checkScreen(page, "standings");
        await page.locator(".board th button").first().click();
        await page.locator(".explanation table").first().waitFor();
        await checkScreen(page, "explanation");
        await page.keyboard.press("Escape");
        for (const [name, part] of [
          ["Questions", "select"],
          ["Rules", ".cm-line"],
          ["Sheet", ".cells"],
          ["Hand out", ".handouts"],
        ]) {
          await tab(page, name);
          await page.getByRole("tabpanel", { name }).locator(part).first().waitFor();
          await checkScreen(page, name);
        }
        await button(page, "Start the reveal").click();
        await button(page, "Next").click();
        await checkScreen(page, "reveal");
        await button(page, /^End$/).click();
        await writeRules(page, "rank by nothing");
        await page.getByRole("alert").waitFor();
        await checkScreen(page, "a stop");
        await drop(page, { "other.csv": FORM });
        await page.getByRole("dialog").waitFor();
        await checkScreen(page, "another file");
      },
      { viewport: { width, height: 740 }, colorScheme },
    ));

async function tabTo(page, text) {
  for (let presses = 0; presses < 120; presses++) {
    await page.keyboard.press("Tab");
    if ((await page.evaluate("document.activeElement.textContent")) === text) return;
  }
  assert.fail(`Tab never reaches ${text}`);
}

test("the keyboard alone goes from an empty start to the page", () =>
  host.withPage(async (page) => {
    await button(page, "Choose a file").waitFor();
    const choosing = page.waitForEvent("filechooser");
    await tabTo(page, "Choose a file");
    await page.keyboard.press("Enter");
    await (await choosing).setFiles({ name: "form.csv", mimeType: "text/csv", buffer: Buffer.from(FORM) });
    await leaders(page, FORM_ORDER);
    await tabTo(page, "Questions");
    await page.keyboard.press("ArrowRight");
    await page.getByRole("textbox", { name: "The rules file" }).waitFor();
    await tabTo(page, "Standings");
    await page.keyboard.press("End");
    await tabTo(page, "Save the page");
    const [saved] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
    assert.equal(saved.suggestedFilename(), "results.html");
  }));
