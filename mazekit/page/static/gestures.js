// Turns the mouse, fingers and keys on the canvas into moves of the view, or into an action with its points.
import { $ } from "./dom.js";
import * as stage from "./stage.js";

const DRAWN = ["barrier", "opening", "crop"];  // the tools that are dragged
const SLIP = 6;  // screen pixels that a click may move
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const surface = $("stage"), fingers = new Map();
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const inPicture = point => stage.within(stage.toPicture(point));
const { cursor } = stage;
let drag = null;

function place(event) {
  const { left, top } = surface.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function sketch({ tool, points }) {
  const [xs, ys] = [0, 1].map(axis => [points[0][axis], points.at(-1)[axis]]);
  if (tool === "crop") stage.showCrop([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]);
  else $("sketch").setAttribute("points", points.join(" "));
}

// `act(action, points)` is called for each gesture that is finished, and `act()` for one that is given up.
export function listen(act) {
  function finish(isWanted) {
    const { tool, points, from, hasMoved, end } = drag;
    drag = null;
    $("sketch").removeAttribute("points");
    if (isWanted && hasMoved && end) act(end, points.slice(-1));
    else if (isWanted && hasMoved && DRAWN.includes(tool)) act(tool, tool === "crop" ? [points[0], points.at(-1)] : points);
    else if (isWanted && !hasMoved && tool !== "move" && !DRAWN.includes(tool)) act(tool, [from]);
    else act();
  }

  function begin(point, end = null) {
    drag = { tool: surface.dataset.tool, from: point, points: [point], hasMoved: false, end };
  }

  function extend(point) {
    drag.hasMoved = true;
    drag.points.push(point.map(at => Math.round(at * 10) / 10));
    if (drag.end) stage.dragEnd(drag.end, point);
    else if (DRAWN.includes(drag.tool)) sketch(drag);
  }

  surface.onpointerdown = event => {
    if (event.button) return;
    surface.classList.remove("keyed");
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, place(event));
    if (drag) finish(false);
    if (fingers.size === 1) begin(inPicture(place(event)), DRAWN.includes(surface.dataset.tool) ? null : stage.endAt(place(event)));
  };

  surface.onpointermove = event => {
    const last = fingers.get(event.pointerId), now = place(event);
    if (!last || (drag && !drag.hasMoved && distance(last, now) < SLIP)) return;
    const other = [...fingers.values()].find(finger => finger !== last);
    fingers.set(event.pointerId, now);
    if (other) return stage.zoomBy(distance(now, other) / (distance(last, other) || 1), other);
    if (drag) extend(inPicture(now));
    if (!drag?.end && !DRAWN.includes(drag?.tool)) stage.moveTo(stage.centre().map((at, axis) => at - (now[axis] - last[axis]) / stage.scale()));
  };

  surface.onpointerup = surface.onpointercancel = event => {
    if (fingers.delete(event.pointerId) && drag) finish(event.type === "pointerup");
  };

  surface.onwheel = event => {
    event.preventDefault();
    stage.zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), place(event));
  };

  function moveCursor([right, down], stride) {
    const [x, y] = cursor.at ?? stage.centre();
    cursor.at = stage.within([x + right * stride, y + down * stride]);
    const [left, top] = stage.toScreen(cursor.at);
    if (Math.min(left, top, surface.clientWidth - left, surface.clientHeight - top) < 0) stage.moveTo(cursor.at);
    $("cursor").setAttribute("transform", `translate(${stage.toScreen(cursor.at)})`);
    surface.classList.add("keyed");
  }

  surface.onfocus = () => { if (surface.matches(":focus-visible")) moveCursor([0, 0], 0); };
  surface.onkeydown = event => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      moveCursor(ARROWS[event.key], stage.corridor() * (event.shiftKey ? 3 : 1 / 2));
      if (drag) extend(cursor.at);
    } else if (event.key === "Enter" || event.key === " ") {
      moveCursor([0, 0], 0);
      const isBegun = Boolean(drag);
      if (!isBegun) begin(cursor.at);
      if (isBegun || !DRAWN.includes(drag.tool)) finish(true);
    } else if (event.key === "Escape" && drag) finish(false);
    else if ("+=-".includes(event.key)) {
      stage.zoomBy(event.key === "-" ? 1 / 1.5 : 1.5, stage.toScreen(cursor.at ?? stage.centre()));
      moveCursor([0, 0], 0);
    } else return;
    event.preventDefault();
  };
}
