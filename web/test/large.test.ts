// A large sheet.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { button, leaders, longSheet, startHost, writeRules } from "./browser";

const host = await startHost();
after(() => host.close());

test("a million rows load, can be cancelled, and only those in view are drawn", () =>
  host.withPage(async (page) => {
    const path = join(host.folder, "long.csv");
    writeFileSync(path, longSheet(1_000_000, 250_000));
    await page.locator("input[type=file]").setInputFiles(path);
    await leaders(page, ["Entry 249999", "Entry 249998"]);
    assert.ok((await page.locator(".board tr").count()) < 50);

    await page.locator(".long-table").evaluate((table) => (table.scrollTop = table.scrollHeight));
    await page.getByRole("row", { name: /^250000 Entry 0 / }).waitFor();
    await page.getByLabel("Find an entry").fill("entry 123456");
    await page.locator(".marked").getByText("Entry 123456").waitFor();

    // Roots to 60 digits take long enough for the bar to come.
    await writeRules(page, "entry team\nrank by sum(ln(1 + sqrt(score + row)))");
    await page.getByRole("progressbar", { name: "Ranking" }).waitFor();
    await button(page, "Cancel").click();
    await page.getByRole("alert").getByText("You cancelled it").waitFor();
    await writeRules(page, "entry team\nrank by lowest sum(score)");
    await leaders(page, ["Entry 0", "Entry 1"]);
  }));
