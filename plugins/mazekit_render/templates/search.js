// The state of `search` after `position` steps. A square is its index in reading order, and a step is 3 * square + kind.
const ENTER = 0, RETREAT = 1, FOUND = 2;
const ENTERED = 1, LEFT = 2;
const { rows, cols, steps } = search;
const $ = id => document.getElementById(id);
const spell = square => `${Math.floor(square / cols) + 1}, ${square % cols + 1}`;
const stepAt = index => ({ kind: steps[index] % 3, square: Math.floor(steps[index] / 3) });

// Each step notes what it overwrote, so that it can be undone.
const marks = new Uint8Array(rows * cols), overwritten = new Uint8Array(steps.length), stack = [];
let position = 0, found = 0;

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

function routeSquares(moves) {
  const offsets = { U: -cols, D: cols, L: -1, R: 1 };
  let square = search.start;
  return [square, ...Array.from(moves, move => square += offsets[move])];
}
