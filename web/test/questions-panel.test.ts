// The questions in a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { button, choose, FORM, FORM_ORDER, leaders, startHost, tab, writeRules } from "./browser";

const host = await startHost();
after(() => host.close());

async function open(page, sheet: string) {
  await choose(page, /^Choose/, { "sheet.csv": sheet });
  await page.getByLabel("What kind of contest is it?").waitFor();
}

test("typing keeps the focus, and the standings follow", () =>
  host.withPage(async (page) => {
    await open(page, FORM);
    await page.getByLabel("Title").pressSequentially('The "big" fair');
    await page.getByRole("heading", { name: 'The "big" fair' }).waitFor();
    const weight = page.getByLabel("Weight of Idea (1-10)");
    await weight.clear();
    await weight.focus();
    await page.keyboard.type("-0.5");
    assert.equal(await page.locator(":focus").inputValue(), "-0.5");
    await leaders(page, ["<i>Tides</i>", "Kites", "Moss"]);

    await button(page, "Add a prize").click();
    await page.getByLabel("Winner 1").focus();
    await page.keyboard.type("1250");
    await page.getByRole("cell", { name: /1,?250/ }).waitFor();
    await button(page, "Remove the prize Overall").press("Enter");
    assert.equal(await page.locator(":focus").textContent(), "Add a prize");
  }));

test("another kind takes its proposal, and one that does not fit changes nothing", () =>
  host.withPage(async (page) => {
    await open(page, FORM);
    await page.getByLabel("What kind of contest is it?").selectOption("league");
    await page.getByText("podium found none, so nothing has changed").waitFor();
    await leaders(page, FORM_ORDER);
    await page.getByLabel("What kind of contest is it?").selectOption("totals");
    await leaders(page, ["Kites", "<i>Tides</i>", "Moss"]);
  }));

test("a sheet that does not say what counts is settled by a tick", () =>
  host.withPage(async (page) => {
    await open(page, readFileSync("../examples/decathlon.csv", "utf8"));
    await page.getByRole("checkbox", { name: "javelin" }).check();
    await leaders(page, ["Ben Adair", "Arno Keel", "Caio Luz"]);
  }));

test("a hand-written statement is shown, with the way to it", () =>
  host.withPage(async (page) => {
    await open(page, FORM);
    await writeRules(page, "entry `Which team?`\nrank by max(abs(`Idea (1-10)`))\n");
    await tab(page, "Questions");
    await page.locator(".questions").getByText("rank by max(abs(`Idea (1-10)`))").waitFor();
    await button(page, "Edit line 2").click();
    await page.getByRole("textbox", { name: "The rules file" }).waitFor();
  }));

test("rows are left out, and counted again", () =>
  host.withPage(async (page) => {
    await open(page, "Team,Judge,Score\nAsh,Ivo,7\nElm,Ivo,5\nElm,test,10\nOak,Ivo,1\n");
    await page.getByLabel("Leave out rows where").selectOption("Judge");
    await page.getByLabel("has the value").fill("test");
    await button(page, "Leave them out").click();
    await leaders(page, ["Ash", "Elm", "Oak"]);
    await button(page, /^Remove Judge is/).click();
    await leaders(page, ["Elm", "Ash", "Oak"]);
  }));

test("a weight survives a kind that has no use for it", () =>
  host.withPage(async (page) => {
    await open(page, FORM);
    await page.getByLabel("Weight of Idea (1-10)").fill("3");
    await page.getByLabel("What kind of contest is it?").selectOption("ballot");
    await page.getByLabel("Who voted?").waitFor();
    await page.getByLabel("What kind of contest is it?").selectOption("panel");
    assert.equal(await page.getByLabel("Weight of Idea (1-10)").inputValue(), "3");
  }));

test("a judged form that does not say what counts still takes a judge's second form as a correction", () =>
  host.withPage(async (page) => {
    const rows = ["Ines,Ada,9,4", "Karl,Ada,8,4", "Ines,Ben,7,6", "Karl,Ben,7,6", "Ines,Cy,6,12", "Karl,Cy,5,12"];
    const sent = [...rows, "Ines,Ada,2,4"].map((row, at) => `2026/03/14 15:0${at}:00,${row}\n`);
    await open(page, `Timestamp,Your name,Speaker,Content,Minutes spoken\n${sent.join("")}`);
    await page.getByRole("checkbox", { name: "Content" }).check();
    await leaders(page, ["Ben", "Cy", "Ada"]);
  }));
