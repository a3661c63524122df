// Plays `search`. A square is its index in reading order, and a step is 3 * square + kind.
const ENTER = 0, RETREAT = 1, FOUND = 2;
const ENTERED = 1, LEFT = 2;
const SHOWN_CALLS = 18, SECONDS = 20, SLOWEST = 5;
const { rows, cols, steps } = search;
const $ = id => document.getElementById(id);
const spell = square => `${Math.floor(square / cols) + 1}, ${square % cols + 1}`;

// The state after `position` steps. Each step notes what it overwrote, so that it can be undone.
const marks = new Uint8Array(rows * cols), overwritten = new Uint8Array(steps.length), stack = [];
let position = 0, found = 0, playing = false, due = 0, lastTime = 0;
const stepAt = index => ({ kind: steps[index] % 3, square: Math.floor(steps[index] / 3) });

function forward() {
  const { kind, square } = stepAt(position);
  overwritten[position++] = marks[square];
  if (kind === ENTER) { marks[square] = ENTERED; stack.push(square); }
  if (kind === RETREAT) { marks[square] = LEFT; stack.pop(); }
  if (kind === FOUND) found++;
  return square;
}

function backward() {
  const { kind, square } = stepAt(--position);
  marks[square] = overwritten[position];
  if (kind === ENTER) stack.pop();
  if (kind === RETREAT) stack.push(square);
  if (kind === FOUND) found--;
  return square;
}

// Walls and marks are kept on a canvas of their own, where only changed squares are painted.
const cell = Math.max(1, Math.min(96, Math.floor(1400 / Math.max(rows, cols) * (search.thin ? 1.7 : 1))));
const line = search.thin ? Math.max(1, Math.round(cell / 6)) : cell;
const edge = index => Math.floor(index / 2) * (cell + line) + index % 2 * line;
const margin = search.thin ? Math.ceil(cell / 2) : 0;
const canvas = $("maze"), ground = document.createElement("canvas");
canvas.width = ground.width = edge(cols) + 2 * margin;
canvas.height = ground.height = edge(rows) + 2 * margin;
const pen = canvas.getContext("2d"), groundPen = ground.getContext("2d");

function box(square) {
  const row = Math.floor(square / cols), col = square % cols;
  return [margin + edge(col), margin + edge(row), edge(col + 1) - edge(col), edge(row + 1) - edge(row)];
}

function centre(square) {
  const [x, y, width, height] = box(square);
  return [x + width / 2, y + height / 2];
}

function paint(square, colour) {
  groundPen.fillStyle = colour;
  groundPen.fillRect(...box(square));
}

const markColours = [colours.floor, search.stack ? colours.floor : colours.seen, search.every ? colours.seen : colours.dead];

function routeSquares(moves) {
  const offsets = { U: -cols, D: cols, L: -1, R: 1 };
  let square = search.start;
  return [square, ...Array.from(moves, move => square += offsets[move])];
}

function dot(square, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(...centre(square), radius, 0, 2 * Math.PI);
  pen.fill();
}

function drawMaze(last) {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(ground, 0, 0);
  const finished = position === steps.length && search.routes.length;
  const path = search.stack ? stack : finished ? routeSquares(search.routes.at(-1)) : [];
  Object.assign(pen, { strokeStyle: colours.route, lineWidth: Math.max(1, 0.42 * cell * search.boldness), lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  for (const square of path) pen.lineTo(...centre(square));
  pen.stroke();
  const radius = Math.max(0.38 * cell * search.boldness, canvas.width / 200);
  pen.fillStyle = colours.goal;
  for (const [x, y] of search.goals.map(centre)) pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  if (search.start !== null) dot(search.start, radius, colours.start);
  const here = search.stack ? stack.at(-1) : last?.square;
  if (here !== undefined && !finished) { dot(here, 0.8 * radius, colours.route); dot(here, 0.4 * radius, colours.floor); }
}

function drawStack() {
  const item = (text, className = "") => Object.assign(document.createElement("li"), { textContent: text, className });
  const items = stack.slice(-SHOWN_CALLS).reverse().map(square => item(`explore(${spell(square)})`));
  if (stack.length > SHOWN_CALLS) items.push(item(`and ${(stack.length - SHOWN_CALLS).toLocaleString()} more`, "more"));
  $("stack").replaceChildren(...items);
  $("depth").textContent = stack.length.toLocaleString();
}

function describe(last) {
  if (!last) return "Press Play, or step with the arrows";
  if (last.kind === FOUND) return `Goal at ${spell(last.square)}. ${search.captions[found - 1] ?? ""}`;
  if (position === steps.length) return search.captions.at(-1);
  const action = last.kind === ENTER ? "Enter" : search.every ? "Back out of" : "Dead end: return from";
  return `Step ${position.toLocaleString()} of ${steps.length.toLocaleString()}. ${action} ${spell(last.square)}`;
}

function seek(target) {
  target = Math.max(0, Math.min(steps.length, target));
  while (position !== target) {
    const square = position < target ? forward() : backward();
    paint(square, markColours[marks[square]]);
  }
  const last = position ? stepAt(position - 1) : undefined;
  drawMaze(last);
  if (search.stack) drawStack();
  $("status").textContent = describe(last);
  $("scrub").value = position;
}

function nextRoute(before = steps.length) {
  let index = position;
  while (index < before && stepAt(index).kind !== FOUND) index++;
  return Math.min(index + 1, before);
}

function setPlaying(wanted) {
  if (wanted && position === steps.length) seek(0);
  if (wanted && !playing) requestAnimationFrame(time => { lastTime = time; due = 1; tick(time); });
  playing = wanted;
  $("play").textContent = playing ? "Pause" : "Play";
}

function tick(time) {
  if (!playing) return;
  const rate = Math.max(SLOWEST, steps.length / SECONDS) * $("speed").value;
  due += (time - lastTime) / 1000 * rate;
  lastTime = time;
  if (due >= 1) {
    seek(nextRoute(Math.min(steps.length, position + Math.floor(due))));
    due = stepAt(position - 1).kind === FOUND ? -rate / $("speed").value : due % 1;  // dwell on each route
  }
  if (position === steps.length) setPlaying(false); else requestAnimationFrame(tick);
}

const jump = target => { setPlaying(false); seek(target); };
const keys = {
  " ": () => setPlaying(!playing),
  ArrowLeft: () => jump(position - 1),
  ArrowRight: () => jump(position + 1),
  Home: () => jump(0),
  End: () => jump(steps.length),
  n: () => jump(nextRoute()),
};
$("play").onclick = keys[" "];
$("back").onclick = keys.ArrowLeft;
$("forward").onclick = keys.ArrowRight;
$("next").onclick = keys.n;
$("scrub").oninput = () => jump(Number($("scrub").value));
document.onkeydown = event => {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!action || event.target === $("speed") || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};

const walls = atob(search.walls);
for (let square = 0; square < rows * cols; square++) {
  if (walls.charCodeAt(square >> 3) & (128 >> square % 8)) paint(square, colours.wall);
}
seek(0);
