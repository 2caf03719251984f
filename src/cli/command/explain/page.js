"use strict";

// A candidate is [row, column, digit], from 1. Position 0 shows the puzzle, position N shows the
// Nth step on the board before it, and the last position shows the board after every step.
const CELL = 60;
const SINGLES = ["full-house", "hidden-single", "naked-single"];
const puzzles = [...document.querySelectorAll('script[type="application/json"]')]
  .map((script) => JSON.parse(script.textContent));
const byId = (id) => document.getElementById(id);
let puzzle;
let position;

const key = (candidate) => candidate.join("");
const has = (list, candidate) => list.some((other) => key(other) === key(candidate));
const third = (index) => Math.floor((index - 1) / 3);
const isSingle = (step) => SINGLES.includes(step.technique);

function areRivals([row, column, digit], [otherRow, otherColumn, otherDigit]) {
  if (row === otherRow && column === otherColumn) return true;
  const sameBox = third(row) === third(otherRow) && third(column) === third(otherColumn);
  return digit === otherDigit && (row === otherRow || column === otherColumn || sameBox);
}

function boardAfter(steps) {
  const solved = steps.flatMap((step) => step.placements);
  const removed = new Set(steps.flatMap((step) => step.eliminations).map(key));
  const stands = (each) => !removed.has(key(each)) && !solved.some((it) => areRivals(it, each));
  return { solved, candidates: puzzle.candidates.filter(stands) };
}

function centre([row, column]) {
  return [(column - 0.5) * CELL, (row - 0.5) * CELL];
}

function spot(candidate) {
  const [x, y] = centre(candidate);
  const digit = candidate[2];
  return [x + (((digit - 1) % 3) - 1) * 18.5, y + (third(digit) - 1) * 18.5];
}

function label([x, y], text, style = "") {
  return `<text x="${x}" y="${y}" class="${style}">${text}</text>`;
}

function shade([row, column]) {
  const [x, y] = [(column - 1) * CELL, (row - 1) * CELL];
  return `<rect class="shade" x="${x}" y="${y}" width="${CELL}" height="${CELL}"/>`;
}

function frame() {
  const lines = (style, offsets) => offsets.map((at) =>
    `<path class="${style}" d="M0 ${at * CELL}h${9 * CELL}M${at * CELL} 0v${9 * CELL}"/>`);
  const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((number) => {
    const at = (number - 0.5) * CELL;
    return label([at, -12], number) + label([-12, at], number);
  });
  return [...lines("rule", [1, 2, 4, 5, 7, 8]), ...lines("frame", [0, 3, 6, 9]), ...numbers];
}

// Links bow to one side, so that those along one line stay apart.
function arrow([from, to, strong]) {
  const [[x0, y0], [x1, y1]] = [spot(from), spot(to)];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const bow = Math.min(0.2, 30 / length);
  const [x, y] = [(x0 + x1) / 2 + (y1 - y0) * bow, (y0 + y1) / 2 - (x1 - x0) * bow];
  const reach = Math.hypot(x1 - x, y1 - y);
  const end = [x1 + ((x - x1) * 9) / reach, y1 + ((y - y1) * 9) / reach];
  const path = `M${x0} ${y0}Q${x} ${y} ${end}`;
  return `<path class="link ${strong ? "" : "weak"}" d="${path}" marker-end="url(#head)"/>`;
}

function pencilMark(candidate, roles) {
  const role = Object.keys(roles).find((name) => has(roles[name], candidate));
  const [x, y] = spot(candidate);
  const disc = role ? `<circle class="${role}" cx="${x}" cy="${y}" r="9"/>` : "";
  return disc + label([x, y], candidate[2], role && "marked");
}

function drawGrid(step, picture) {
  const { solved, candidates } = boardAfter(puzzle.steps.slice(0, Math.max(position - 1, 0)));
  const roles = step
    ? { placed: step.placements, removed: step.eliminations,
        primary: picture.primary, secondary: picture.secondary }
    : {};
  byId("grid").innerHTML = [
    `<marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8"
      markerUnits="userSpaceOnUse" orient="auto"><path class="head" d="M0 0L8 4L0 8z"/></marker>`,
    ...(step?.cells ?? []).map(shade),
    ...frame(),
    ...puzzle.givens.map((given) => label(centre(given), given[2], "given")),
    ...solved.map((placed) => label(centre(placed), placed[2], "solved")),
    ...(picture?.links ?? []).map(arrow),
    ...candidates.map((candidate) => pencilMark(candidate, roles)),
  ].join("");
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function show(wanted) {
  const last = puzzle.steps.length + 1;
  position = Math.min(Math.max(wanted, 0), last);
  const step = puzzle.steps[position - 1];
  drawGrid(step, puzzle.pictures[position - 1]);
  byId("title").textContent = step
    ? `Step ${position} of ${last - 1}: ${step.technique}`
    : position === 0 ? "The puzzle" : "The end";
  byId("text").textContent = step?.text ?? puzzle.ending;
  const detail = (line) => element("li", { className: line.startsWith("then") ? "then" : "" }, line);
  byId("details").replaceChildren(...(step?.details ?? []).map(detail));
  Object.assign(byId("position"), { max: last, value: position });
  byId("back").disabled = position === 0;
  byId("next").disabled = byId("skip").disabled = position === last;
  const list = byId("steps");
  [...list.children].forEach((item, index) => (item.ariaCurrent = index + 1 === position));
  list.scrollTop = (list.children[position - 1]?.offsetTop ?? list.scrollTop) - (step ? 50 : 0);
}

function choose(index, wanted) {
  puzzle = puzzles[index];
  byId("puzzles").value = index;
  byId("steps").replaceChildren(...puzzle.steps.map((step, at) => {
    const button = element("button", { onclick: () => go(at + 1) }, step.technique);
    return element("li", { className: isSingle(step) ? "single" : "" }, button);
  }));
  show(wanted);
}

// The address holds the puzzle and the step, as in #2-17, so that a step can be linked to.
function go(wanted) {
  show(wanted);
  history.replaceState(null, "", `#${puzzles.indexOf(puzzle) + 1}-${position}`);
}

function followAddress() {
  const [number, step] = location.hash.slice(1).split("-").map(Number);
  choose(puzzles[number - 1] ? number - 1 : 0, Math.trunc(step) || 0);
}

function start() {
  const name = (each) => `${each.place}: ${each.level ?? each.status}`;
  puzzles.forEach((each, index) => byId("puzzles").add(new Option(name(each), index)));
  byId("puzzles").onchange = (event) => (location.hash = `${Number(event.target.value) + 1}-0`);
  byId("back").onclick = () => go(position - 1);
  byId("next").onclick = () => go(position + 1);
  byId("skip").onclick = () => {
    const found = puzzle.steps.findIndex((step, index) => index >= position && !isSingle(step));
    go(found < 0 ? Infinity : found + 1);
  };
  byId("position").oninput = (event) => go(Number(event.target.value));
  document.onkeydown = (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && !event.altKey && !event.target.matches("input, select")) go(position + move);
  };
  window.onhashchange = followAddress;
  followAddress();
}

if (puzzles.length > 0) start();
else byId("title").textContent = "The input held no puzzle";
