// Runs in the page that pages_test.sh makes, and leaves a line in it for each check.
"use strict";

const lines = [];
const page = (id) => document.getElementById(id).contentDocument;
const all = (root, selector) => [...root.querySelectorAll(selector)];
const texts = (root, selector) => all(root, selector).map((element) => element.textContent.trim());
const box = (element) => element.getBoundingClientRect();

function same(what, actual, wanted) {
  const [got, expected] = [actual, wanted].map((value) => JSON.stringify(value));
  lines.push(got === expected ? `ok: ${what}` : `FAILED: ${what}: ${got}, not ${expected}`);
}

// Where the first `word` in the element is drawn.
function leftOf(element, word) {
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(word));
  const range = element.ownerDocument.createRange();
  const start = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + word.length);
  return box(range).left;
}

function checkEveryPage() {
  for (const id of ["results", "public", "audit", "many", "many-audit", "feedback", "index", "certificates"]) {
    same(`${id} has no element that runs or fetches`, all(page(id), "script, img, link, iframe, [src]").length, 0);
    same(`${id} has one main heading`, all(page(id), "h1").length, 1);
  }
  for (const id of ["phone", "public", "audit", "feedback", "index"]) {
    all(page(id), "details").forEach((details) => (details.open = true));
    const root = page(id).documentElement;
    same(`${id} fits a phone`, root.scrollWidth <= root.clientWidth, true);
  }
}

function checkPodium(contest) {
  const steps = all(contest, ".podium li");
  same("joint winners share a step", steps.map((step) => texts(step, ".name, .step b")), [
    ["=1", "<script>alert(1)</script>", "שלום עולם"],
    ["3", '"><b>&amp;'],
  ]);
  const [gold, bronze] = all(contest, ".step").map(box);
  same("the winners stand highest", gold.top < bronze.top && gold.bottom === bronze.bottom, true);
}

function checkTable(contest) {
  const rows = all(contest, ".standings > tbody > tr:not(.more)");
  same("headings", texts(contest, ".standings > thead th[scope=col]"), ["place", "name", "<total>", "style"]);
  same("places", rows.map((row) => row.cells[0].textContent), ["=1", "=1", "3", "4", "–no place"]);
  same("notes", texts(contest, ".note"), ['ahead of "><b>&amp; on style: 4 to 2', "<total> is blank"]);
  const bars = all(contest, ".bar i").map((bar) => box(bar).width);
  same("bars are to scale", bars.map((width) => Math.round((16 * width) / bars[0])), [16, 16, 16, 8]);
  const [whole, fraction] = [leftOf(rows[2].cells[2], "6"), leftOf(rows[3].cells[2], "8")];
  same("units line up", Math.abs(whole - fraction) < 1.5, true);
  same("Hebrew runs right to left", leftOf(rows[1], "שלום") > leftOf(rows[1], "עולם"), true);
  same("and its note does not", leftOf(rows[1], "ahead") < leftOf(rows[1], "4 to 2"), true);

  const folds = all(contest, "details");
  same("each row has a fold, shut", folds.map((fold) => fold.open), rows.map(() => false));
  const height = box(contest).height;
  folds[2].querySelector("summary").click();
  same("a fold opens", box(contest).height > height && folds[2].querySelector(".prose").innerText.includes("16"), true);
}

function checkResults(results) {
  same("title", results.title, "</title><script>x</script> – Results");
  same("contests", texts(results, ".contest > h2"), ["<i>Open</i>", "Juniors"]);
  same("links lead to them", all(results, "nav a").map((link) => results.querySelector(link.hash).textContent),
       texts(results, "nav a"));
  const [open, juniors] = all(results, ".contest");
  checkPodium(open);
  checkTable(open);
  const [positive, negative] = all(juniors, ".bar i").map(box);
  same("a negative bar runs left from zero", Math.abs(negative.right - positive.left) < 1, true);
  same("rules", texts(results, "footer pre")[0].split("\n")[4], 'rank by sum(mark) as "<total>"   # </pre>');
  same("fingerprints", texts(results, "footer dd"), [document.body.dataset.scores, document.body.dataset.rules]);
  same("warnings", texts(results, ".warnings li").map((text) => text.split(":")[0]), ["marks.csv"]);
}

function checkPublic(shown, detailed) {
  const rows = ".standings > * > tr:not(.more), .podium";
  same("the public page has the same standings", texts(shown, rows), texts(detailed, rows));
  same("and no folds, rules or warnings", all(shown, "details, pre, .warnings, .hint").length, 0);
  same("and a fingerprint with no path", texts(shown, "footer dt, footer dd"), ["Scores", document.body.dataset.scores]);
}

function checkAudit(audit) {
  const [offsets, map] = all(audit, "svg[role=img][aria-label]");
  same("judges, the harsher first", texts(offsets, "text:not(.faint)"), ["</svg>", "<img src=x>"]);
  same("their bars", all(offsets, "rect").map((bar) => bar.classList[0]), ["below", "above"]);
  same("marks", texts(map, ".mark"), ["7", "9", "8", "8", "7", "9", "3.25", "5"]);
  same("squares with none", all(map, ".unmarked").length, 2);
}

function isWithin(inner, outer) {
  const [a, b] = [box(inner), box(outer)];
  return a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
}

function checkWidths() {
  for (const frame of all(document, "iframe.wide")) {
    const root = frame.contentDocument.documentElement;
    const card = root.querySelector(".fit");
    const cut = all(card, "tbody tr > :not(:empty)").filter((cell) => box(cell).width === 0 || !isWithin(cell, card));
    same(`at ${frame.width} no cell is cut`, [cut.length, root.scrollWidth <= root.clientWidth], [0, true]);
    same(`at ${frame.width} the table uses the width`, box(card).width > 0.9 * root.clientWidth, true);
    same(`at ${frame.width} the prizes lead`, box(root.querySelector(".prizes")).bottom <= box(card).top, true);
    same(`at ${frame.width} it has columns`, box(card.querySelector("thead")).height > 0, frame.width >= 1400);
  }
}

// Letter is less wide for its height than A4.
function checkCertificates(certificates) {
  const sheets = all(certificates, "section");
  same("a certificate for each", sheets.length, 15);
  for (const ratio of ["297 / 210", "11 / 8.5"]) {
    sheets.forEach((sheet) => (sheet.style.aspectRatio = ratio));
    const spilt = all(certificates, ".frame p, .seal").filter((part) => !isWithin(part, part.closest(".frame")));
    same(`at ${ratio} all is within the border`, spilt.length, 0);
  }
}

function checkLargePages() {
  same("a large page has every row", all(page("many"), ".standings > tbody > tr").length, 2001);
  same("and no folds", all(page("many"), "details").length, 0);
  same("and says so", page("many").body.textContent.includes("Explanations are left out"), true);
  same("large drawings are bounded", all(page("many-audit"), "svg").map((svg) => all(svg, "rect").length), [40, 1000]);
}

window.addEventListener("load", () => {
  try {
    checkResults(page("results"));
    checkPublic(page("public"), page("results"));
    checkAudit(page("audit"));
    checkWidths();
    checkCertificates(page("certificates"));
    same("a comment is text", texts(page("feedback"), "blockquote"), ["<img src=x>"]);
    checkLargePages();
    checkEveryPage();
  } catch (error) {
    lines.push(`FAILED: ${error.stack}`);
  }
  document.body.textContent = ["", ...lines, "finished", ""].join("\n");
});
