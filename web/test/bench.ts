// How soon the standings follow a change of rules, and how a million rows load. Run it with `npm run bench`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { leaders, longSheet, startHost, writeRules } from "./browser";

const CHANGES = 30;

/** From the change of the editor's text to the frame in which the new winner is drawn. */
async function timeChange(page, rules, winner) {
  await page.evaluate((wanted) => {
    window.followed = new Promise((resolve) => {
      addEventListener(
        "beforeinput",
        () => {
          const start = performance.now();
          const look = () =>
            document.querySelector(".board th button").textContent === wanted
              ? setTimeout(() => resolve(performance.now() - start))
              : requestAnimationFrame(look);
          requestAnimationFrame(look);
        },
        { once: true, capture: true },
      );
    });
  }, winner);
  await writeRules(page, rules);
  return page.evaluate("followed");
}

async function load(page, rows, entries) {
  const path = join(host.folder, "long.csv");
  writeFileSync(path, longSheet(rows, entries));
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver(
      (list) => (window.longest = Math.max(window.longest, ...list.getEntries().map((task) => task.duration))),
    ).observe({ type: "longtask" });
  });
  const start = performance.now();
  await page.locator("input[type=file]").setInputFiles(path);
  await leaders(page, [`Entry ${entries - 1}`]);
  return { seconds: (performance.now() - start) / 1000, longest: await page.evaluate("longest") };
}

const host = await startHost();
try {
  await host.withPage(async (page) => {
    await load(page, 10_000, 2_000);
    const times = [];
    for (let change = 0; change < CHANGES; change++) {
      const [order, winner] = change % 2 ? ["highest", "Entry 1999"] : ["lowest", "Entry 0"];
      await page.locator(".audit [role=status]").waitFor();
      times.push(await timeChange(page, `entry team\njudge judge\nrank by ${order} mean(score) + ${change}`, winner));
    }
    times.sort((a, b) => a - b);
    console.log(
      `10,000 rows follow a change in ${times[CHANGES / 2].toFixed(0)} ms at the median, and ${times.at(-1).toFixed(0)} ms at worst`,
    );
  });
  await host.withPage(async (page) => {
    const { seconds, longest } = await load(page, 1_000_000, 250_000);
    console.log(
      `1,000,000 rows load in ${seconds.toFixed(1)} s; the page's longest task over 50 ms took ${longest} ms`,
    );
  });
} finally {
  await host.close();
}
