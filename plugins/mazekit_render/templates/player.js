// The controls, the status line and the call stack.
const SECONDS = 20, CALL_HEIGHT = 24;
const usualRate = Math.max(5, steps.length / SECONDS);
const RATES = { slow: 2, normal: usualRate, fast: 4 * usualRate };  // steps a second
const markColours = [null, search.stack ? null : colours.seen, search.every ? colours.seen : colours.dead];
let playing = false, due = 0, lastTime = 0;

// Only the calls in view are in the page, as there may be a million.
function drawStack() {
  const { scrollTop, clientHeight } = $("calls"), shown = Math.ceil(clientHeight / CALL_HEIGHT) + 1;
  const above = Math.max(0, Math.min(Math.floor(scrollTop / CALL_HEIGHT), stack.length - shown)), end = stack.length - above;
  const items = stack.slice(Math.max(0, end - shown), end).reverse().map((square, index) => Object.assign(
    document.createElement("li"), { textContent: `explore(${spell(square)})`, className: above + index ? "" : "top" }));
  $("stack").replaceChildren(...items);
  $("stack").style.padding = `${above * CALL_HEIGHT}px 0 ${(end - items.length) * CALL_HEIGHT}px`;
  $("depth").textContent = stack.length.toLocaleString();
}

function describe() {
  if (!steps.length) return search.captions.at(-1);
  if (!position) return "Press Play, or step with the arrows";
  const last = stepAt(position - 1);
  if (last.kind === FOUND) return `Goal at ${spell(last.square)}. ${search.captions[found - 1] ?? ""}`;
  if (position === steps.length) return search.captions.at(-1);
  const leaving = search.every ? "Back out of" : search.stack ? "Dead end: return from" : "Dead end at";
  return `Step ${position.toLocaleString()} of ${steps.length.toLocaleString()}. ${last.kind === ENTER ? "Enter" : leaving} ${spell(last.square)}`;
}

function seek(target) {
  target = Math.max(0, Math.min(steps.length, target));
  while (position !== target) {
    const square = position < target ? forward() : backward();
    paint(square, markColours[marks[square]]);
  }
  if (here() !== undefined && (search.stack || !playing)) keepInView(here());
  draw();
  if (search.stack) drawStack();
  $("status").textContent = describe();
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
  const rate = RATES[$("speed").value];
  due += (time - lastTime) / 1000 * rate;
  lastTime = time;
  if (due >= 1 && position < steps.length) {
    seek(nextRoute(Math.min(steps.length, position + Math.floor(due))));
    due = stepAt(position - 1).kind === FOUND ? -Math.min(rate, usualRate) : due % 1;  // dwell on each route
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
  "+": () => zoomBy(1.6),
  "-": () => zoomBy(1 / 1.6),
};
const buttons = { play: " ", back: "ArrowLeft", forward: "ArrowRight", next: "n", "zoom-in": "+", "zoom-out": "-" };
for (const [id, key] of Object.entries(buttons)) $(id).onclick = keys[key];
$("scrub").oninput = () => jump(Number($("scrub").value));
$("speed").onchange = () => { due = 0; };
if (search.stack) $("calls").onscroll = drawStack;
document.onkeydown = event => {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  const isTargets = event.target.matches("select, #calls") || (event.key === " " && event.target.matches("button"));
  if (!action || isTargets || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
window.onpageshow = () => seek(position);  // Back restores the slider, but not the search

const walls = picture ? "" : atob(search.walls);
for (let square = 0; square < 8 * walls.length; square++) {
  if (walls.charCodeAt(square >> 3) & (128 >> square % 8)) paint(square, colours.wall);
}
seek(0);
