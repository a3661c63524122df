// The work on one file, step by step. The browser keeps it until the tab is closed, so a reload loses nothing.
const KEPT = 200, LONGEST = 20_000;  // steps; and characters of a typed maze, which is kept to be edited

export class History {
  constructor(key, typed) {
    Object.assign(this, JSON.parse(sessionStorage.getItem(key)) ?? { key, steps: [{}], at: 0, typed: typed?.length < LONGEST ? typed : undefined });
    this.move(0);
  }

  get work() { return this.steps[this.at]; }
  get canUndo() { return this.at > 0; }
  get canRedo() { return this.at < this.steps.length - 1; }

  add(work) {
    if (JSON.stringify(work) === JSON.stringify(this.work)) return;
    this.steps = [...this.steps.slice(0, this.at + 1), work].slice(-KEPT);
    this.move(this.steps.length);
  }

  // For the same work, as the server spells it.
  amend(work) { this.steps[this.at] = work; }

  move(by) {
    this.at = Math.max(0, Math.min(this.steps.length - 1, this.at + by));
    sessionStorage.setItem(this.key, JSON.stringify(this));
  }
}
