// Draws the maze between rulers, and lets it be zoomed and dragged. One unit is the width of a corridor.
const RULER = 30, DEEPEST_ZOOM = 80, LONGEST_SIDE = 4096;
const { picture } = search;
const canvas = $("maze"), pen = canvas.getContext("2d");

// Walls and marks are kept on a canvas of their own, where only changed squares are painted.
const cell = search.thin ? Math.max(1, Math.min(6, Math.floor(2 * LONGEST_SIDE / Math.max(rows, cols)) - 1)) : 1;
const edge = index => Math.floor(index / 2) * (cell + 1) + index % 2;
const middle = index => (edge(index) + edge(index + 1)) / 2 / cell;
const centre = square => [middle(square % cols), middle(Math.floor(square / cols))];
const ground = Object.assign(document.createElement("canvas"), { width: edge(cols), height: edge(rows) });
const groundPen = ground.getContext("2d");
const bounds = picture?.box ?? [-0.5, -0.5, ground.width / cell + 1, ground.height / cell + 1];
const backdrop = picture && Object.assign(new Image(), { src: picture.url, onload: () => draw() });

function paint(square, colour) {
  const row = Math.floor(square / cols), col = square % cols;
  const box = [edge(col), edge(row), edge(col + 1) - edge(col), edge(row + 1) - edge(row)];
  groundPen.fillStyle = colour;
  if (colour) groundPen.fillRect(...box); else groundPen.clearRect(...box);
}

const view = { zoom: 1, x: bounds[0] + bounds[2] / 2, y: bounds[1] + bounds[3] / 2 };  // x and y are at the middle
const room = () => [canvas.clientWidth - RULER, canvas.clientHeight - RULER];
const fitted = () => Math.min(room()[0] / bounds[2], room()[1] / bounds[3], 2 * DEEPEST_ZOOM);
const scale = () => fitted() * view.zoom;
const onScreen = ([x, y]) => [RULER + room()[0] / 2 + (x - view.x) * scale(), RULER + room()[1] / 2 + (y - view.y) * scale()];

function moveTo(x, y) {
  const within = (at, from, size, shown) => size <= shown ? from + size / 2 : Math.min(Math.max(at, from + shown / 2), from + size - shown / 2);
  view.x = within(x, bounds[0], bounds[2], room()[0] / scale());
  view.y = within(y, bounds[1], bounds[3], room()[1] / scale());
}

function zoomBy(factor, fixed = onScreen([view.x, view.y])) {
  const before = scale(), [x, y] = onScreen([view.x, view.y]);
  view.zoom = Math.max(1, Math.min(view.zoom * factor, DEEPEST_ZOOM / fitted()));
  const shift = 1 / before - 1 / scale();
  moveTo(view.x + (fixed[0] - x) * shift, view.y + (fixed[1] - y) * shift);
  draw();
}

function keepInView(square) {
  const [x, y] = onScreen(centre(square));
  if (x < RULER || y < RULER || x > canvas.clientWidth || y > canvas.clientHeight) moveTo(...centre(square));
}

function draw() {
  const sharpness = devicePixelRatio;
  Object.assign(canvas, { width: canvas.clientWidth * sharpness, height: canvas.clientHeight * sharpness });
  pen.scale(sharpness, sharpness);
  pen.fillStyle = colours.floor;
  pen.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  pen.save();
  pen.translate(...onScreen([0, 0]));
  pen.scale(scale(), scale());
  if (backdrop?.complete) pen.drawImage(backdrop, ...picture.box);
  Object.assign(pen, { imageSmoothingEnabled: Boolean(picture) || scale() * sharpness < cell, imageSmoothingQuality: "high", globalAlpha: picture ? 0.75 : 1 });
  pen.drawImage(ground, 0, 0, ground.width / cell, ground.height / cell);
  pen.globalAlpha = 1;
  drawSearch(Math.max(picture?.width ?? 0.42, 1.5 / scale()));
  pen.restore();
  drawRulers();
}

function drawSearch(width) {
  const isOver = position === steps.length;
  const routeLine = () => picture?.lines.at(-1) ?? routeSquares(search.routes.at(-1)).map(centre);
  Object.assign(pen, { strokeStyle: colours.route, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  for (const point of isOver && search.routes.length ? routeLine() : search.stack ? stack.map(centre) : []) pen.lineTo(...point);
  pen.stroke();
  const radius = Math.max(0.9 * width, 4 / scale());
  pen.fillStyle = colours.goal;
  for (const [x, y] of search.goals.map(centre)) pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  if (search.start !== null) dot(search.start, radius, colours.start);
  if (here() !== undefined && !isOver) { dot(here(), 0.8 * radius, colours.route); dot(here(), 0.4 * radius, colours.floor); }
}

function here() {
  return search.stack ? stack.at(-1) : position ? stepAt(position - 1).square : undefined;
}

function dot(square, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(...centre(square), radius, 0, 2 * Math.PI);
  pen.fill();
}

// Rows and columns count from 1, as on the call stack. As many are numbered as there is room for.
function drawRulers() {
  const [left, top] = onScreen(bounds).map(at => Math.max(at, RULER)), apart = scale() * (middle(2) - middle(0)) / 2;
  const every = gap => [1, 2, 4, 10, 20, 50, 100, 200, 500, 1000].find(count => count * apart >= gap) ?? 10000;
  pen.fillStyle = colours.floor;
  pen.fillRect(0, 0, canvas.clientWidth, RULER);
  pen.fillRect(0, 0, RULER, canvas.clientHeight);
  Object.assign(pen, { font: "11px system-ui, sans-serif", fillStyle: colours.wall, textAlign: "center", textBaseline: "middle" });
  for (let step = every(6 + 7 * String(cols).length), col = step; col <= cols; col += step) {
    const [x] = onScreen([middle(col - 1), 0]);
    if (x >= RULER) pen.fillText(col, x, top - 9);
  }
  pen.textAlign = "right";
  for (let step = every(14), row = step; row <= rows; row += step) {
    const [, y] = onScreen([0, middle(row - 1)]);
    if (y >= RULER) pen.fillText(row, left - 3, y);
  }
}

const fingers = new Map();
canvas.onpointerdown = event => { fingers.set(event.pointerId, event); canvas.setPointerCapture(event.pointerId); };
canvas.onpointerup = canvas.onpointercancel = event => fingers.delete(event.pointerId);
canvas.onpointermove = event => {
  const last = fingers.get(event.pointerId), other = [...fingers.values()].find(each => each !== last);
  if (!last) return;
  fingers.set(event.pointerId, event);
  const from = each => Math.hypot(each.x - other.x, each.y - other.y);
  if (other) return zoomBy(from(event) / from(last), [other.offsetX, other.offsetY]);
  moveTo(view.x - (event.x - last.x) / scale(), view.y - (event.y - last.y) / scale());
  draw();
};
canvas.onwheel = event => { event.preventDefault(); zoomBy(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]); };
new ResizeObserver(() => zoomBy(1)).observe(canvas);
