// Replaces the page by a list of its faults, a line each, which tests/browser/check reads.
"use strict";

const lines = [];
let labelCount = 0;

// Boxes are a little larger than the letters in them, so they may touch.
const slack = 1;
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
const inside = (a, b) =>
  a.left >= b.left - slack && a.right <= b.right + slack &&
  a.top >= b.top - slack && a.bottom <= b.bottom + slack;

const figures = document.querySelectorAll("svg");
for (const svg of figures) {
  const place = `${svg.closest("section").id}, ${svg.querySelector("title").textContent}`;
  const found = (fault) => lines.push(`found: ${place}: ${fault}`);
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")].map((text) => ({
    name: `"${text.textContent}"`,
    box: text.getBoundingClientRect(),
  }));
  labelCount += labels.length;
  if (labels.length === 0) found("it has no label");
  labels.forEach((label, i) => {
    if (!inside(label.box, frame)) found(`${label.name} leaves the figure`);
    for (const other of labels.slice(i + 1)) {
      if (overlap(label.box, other.box)) found(`${label.name} overlaps ${other.name}`);
    }
  });
  for (const shape of svg.querySelectorAll("path, circle")) {
    if (!inside(shape.getBoundingClientRect(), frame)) found("a shape leaves the figure");
  }
}

for (const details of document.querySelectorAll("details")) details.open = true;
for (const block of document.querySelectorAll("h1, p, figcaption, td, th")) {
  if (block.scrollWidth > block.clientWidth + slack) {
    lines.push(`found: ${block.closest("section").id}: "${block.textContent}" is too wide`);
  }
}
if (document.scripts.length !== 1 || document.images.length !== 0) {
  lines.push("found: a name became markup");
}

lines.push(`measured: ${labelCount} labels of ${figures.length} figures`);
document.body.textContent = `\n${lines.join("\n")}\n`;
