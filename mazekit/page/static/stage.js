// Draws a view on the canvas, which can be panned and zoomed. Points are in the picture's pixels.
import { $, setAttributes } from "./dom.js";

const MARGIN = 14, CLOSEST = 160;  // screen pixels round the picture, and across a corridor at the deepest zoom
const BUTTONS = [200, 52];  // the room that they take, across and up
const stage = $("stage");
let view = {}, zoom = 1, middle = [0, 0];

const size = () => view.size ?? [1, 1];

// The buttons at the bottom get a strip of their own, unless the picture leaves room for them at its sides.
function room() {
  const { clientWidth: width, clientHeight: height } = $("frame");
  return [width, (width - height * size()[0] / size()[1]) / 2 < BUTTONS[0] ? height - BUTTONS[1] : height];
}

const fitted = () => Math.max(1e-3, Math.min(...room().map((side, axis) => (side - 2 * MARGIN) / size()[axis]), CLOSEST / 2 / corridor()));
export const scale = () => fitted() * zoom;
export const corridor = () => view.corridor ?? Math.max(...size()) / 40;
export const toScreen = point => point.map((at, axis) => (at - middle[axis]) * scale() + room()[axis] / 2);
export const toPicture = point => point.map((at, axis) => (at - room()[axis] / 2) / scale() + middle[axis]);
export const within = point => point.map((at, axis) => Math.max(0, Math.min(size()[axis] - 1, at)));
export const cursor = { at: null };  // of the keyboard
export const centre = () => middle;
export const pinRadius = () => Math.max(7, Math.min(18, 0.42 * corridor() * scale()));

export function show(next, pictureUrl, readingUrl) {
  const isNew = $("picture").getAttribute("href") !== pictureUrl || String(next.size) !== String(view.size);
  view = next;
  const [width, height] = size();
  if (isNew) {
    $("reading").removeAttribute("href");
    cursor.at = null;
  }
  setAttributes($("paper"), { width: width + 1, height: height + 1, visibility: view.grid && !view.picture ? "visible" : "hidden" });
  setAttributes($("picture"), { href: pictureUrl, width, height });
  setAttributes($("reading"), { href: readingUrl, width, height });
  for (const line of [$("route"), $("halo")]) line.setAttribute("points", view.route?.join(" ") ?? "");
  showCrop(view.work?.hints.crop?.split(",").map(Number));
  if (isNew) fit(); else draw();
}

export function showCrop(box) {
  const [width, height] = size(), [left, top, right, bottom] = box ?? [];
  $("cropped").setAttribute("d", box ? `M-.5-.5h${width}v${height}H-.5zM${left - 0.5} ${top - 0.5}H${right - 0.5}V${bottom - 0.5}H${left - 0.5}z` : "");
}

export function fit() {
  zoom = 1;
  moveTo(size().map(side => (side - 1) / 2));
}

export function moveTo(point) {
  middle = point.map((at, axis) => {
    const half = (size()[axis] - 1) / 2, slack = Math.max(0, half + (MARGIN - room()[axis] / 2) / scale() + 0.5);
    return Math.max(half - slack, Math.min(half + slack, at));
  });
  draw();
}

export function zoomBy(factor, fixed = toScreen(middle)) {
  const under = toPicture(fixed);
  zoom = Math.max(1, Math.min(zoom * factor, CLOSEST / corridor() / fitted()));
  const now = toPicture(fixed);
  if (zoom === 1) fit(); else moveTo(middle.map((at, axis) => at + under[axis] - now[axis]));
}

// The end that lies under a finger, if any does.
export function endAt(point) {
  const isNear = end => Math.hypot(...toScreen(end).map((at, axis) => at - point[axis])) < pinRadius() + 6;
  return view.starts?.some(isNear) ? "start" : view.goals?.some(isNear) ? "goal" : null;
}

export function dragEnd(end, point) {
  view = { ...view, [`${end}s`]: [point] };
  draw();
}

function draw() {
  $("sheet").setAttribute("transform", `translate(${toScreen([0, 0])}) scale(${scale()})`);
  for (const image of [$("picture"), $("reading")]) image.classList.toggle("blocks", corridor() < 6 && scale() > 2);
  const width = Math.max(Math.min(0.36 * corridor(), Math.max(...size()) / (view.picture ? 60 : 10)), 1.5 / scale());
  $("route").setAttribute("stroke-width", width);
  $("halo").setAttribute("stroke-width", view.picture && corridor() * scale() > 12 ? width + 3 / scale() : 0);
  const radius = pinRadius(), dot = view.traced ? 3 : 0.45 * radius;
  $("pins").replaceChildren(
    ...pins("shut", view.shut, "circle", { r: dot }),
    ...pins("opened", view.opened, "circle", { r: dot }),
    ...pins("doubts", spacedOut(view.doubts ?? [], (view.traced ? 2 : 0.8) * radius / scale()), "circle", { r: (view.traced ? 1.6 : 1.1) * radius }),
    ...pins("unsure", view.unsure_walls, "circle", { r: 0.45 * radius }),
    ...pins("goal", view.goals, "rect", { x: -radius, y: -radius, width: 2 * radius, height: 2 * radius, rx: 3 }),
    ...pins("start", view.starts, "circle", { r: radius }),
  );
}

function pins(kind, points, shape, attributes) {
  return (points ?? []).map(point => setAttributes(
    document.createElementNS(stage.namespaceURI, shape), { ...attributes, class: kind, transform: `translate(${toScreen(point)})` }));
}

// One ring serves for all the doubts within it.
function spacedOut(points, apart) {
  const kept = [];
  for (const [x, y] of points) if (kept.every(other => Math.hypot(other[0] - x, other[1] - y) > apart)) kept.push([x, y]);
  return kept;
}

new ResizeObserver(draw).observe($("frame"));
