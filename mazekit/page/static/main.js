// The list of files, and each change to the one that is shown.
import * as bench from "./bench.js";
import { $, element, toast } from "./dom.js";
import * as gestures from "./gestures.js";
import { History } from "./history.js";
import * as intake from "./intake.js";
import { address, ask, askJson } from "./server.js";
import * as stage from "./stage.js";
import * as takeaway from "./takeaway.js";

window.onunhandledrejection = event => { event.preventDefault(); toast(event.reason.message); };

const offered = await askJson("files");
const opened = ({ key, name }, typed) => ({ key, name, history: new History(key, typed), waiting: 0, queue: Promise.resolve() });
let files = offered.files.map(file => opened(file)), current;

function select(file) {
  current = file;
  sessionStorage.setItem("current", file?.key);
  $("files").replaceChildren(...files.map(each => element("div", {},
    element("button", { ariaCurrent: each === file, title: each.name, onclick: () => select(each) }, each.name),
    element("button", { ariaLabel: `Close ${each.name}`, onclick: () => close(each) }, "×"))));
  const tab = $("files").querySelector("[aria-current=true]");
  tab?.parentNode.scrollIntoView({ block: "nearest", inline: "nearest" });
  $("welcome").hidden = Boolean(file);
  $("bench").hidden = $("add").hidden = !file;
  if (!document.activeElement.checkVisibility?.() || document.activeElement === document.body) (tab ?? $("choose")).focus({ focusVisible: false });
  if (file && !file.view && !file.waiting) change(() => {});
  render();
}

async function add(given, replaced) {
  let first;
  for (const file of given) {
    try {
      if (file.size > offered.largest) throw new Error(`It is over ${offered.largest >> 20} MB, the most that this page takes.`);
      files.push(opened(await askJson(`files?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file }), file.typed));
      select(first ??= files.at(-1));
      if (replaced) close(replaced);
    } catch (fault) {
      toast(`${file.name}: ${fault.message}`);
    }
  }
}

async function close(file) {
  const index = files.indexOf(file);
  files = files.filter(each => each !== file);
  sessionStorage.removeItem(file.key);
  select(file === current ? files[index] ?? files.at(-1) : current);
  await ask(`files/${file.key}`, { method: "DELETE" });
}

// Changes to one file are made in turn, each on the outcome of the last. Other files do not wait for them.
async function change(prepare, fields = {}) {
  const file = current, { history } = file;
  file.waiting++;
  $("busy").hidden = false;
  const turn = file.queue.then(async () => {
    prepare(history);
    file.view = await askJson(address(file, "view", { work: history.work, ...fields }));
    if (fields.action) history.add(file.view.work); else history.amend(file.view.work);
  });
  file.queue = turn.catch(fault => { if (files.includes(file)) toast(fault.message); });
  await file.queue;
  file.waiting--;
  if (file === current) render();
}

const act = (action, points = []) => action ? change(() => {}, { action, points }) : bench.showStage();
const readWith = hints => change(history => history.add({ hints }));

// Each page keeps the last work that was done on it.
const turnPage = by => change(history => {
  const page = String(Math.max(1, Math.min(current.view.pages, Number(history.work.hints.page) + by)));
  history.add(history.steps.slice(0, history.at).findLast(work => work.hints?.page === page) ?? { hints: { page } });
});

function render() {
  if (!current) return;
  const { state, legends = [], doubts = [], picture, work } = current.view ?? {};
  const remedies = legends.map(([legend, outcome]) => [`${legend.replaceAll("=", " is ").replace(/,(?=[a-z]+ is)/g, ", ")}: ${outcome}`, () => readWith({ legend })]);
  if (doubts.length) remedies.push(["They are right as shown", () => act("accept")]);
  if (current.history.typed !== undefined) remedies.push(["Edit the text", () => intake.edit(current)]);
  if (picture && !work.walls.length && !work.floors.length && (state === "no route" || state === "in doubt")) remedies.push(["Look again from these ends", () => act("look again")]);
  if (work?.hints.crop) remedies.push(["Remove the crop", () => readWith(work.hints.page ? { page: work.hints.page } : {})]);
  bench.show(current, remedies);
  $("busy").hidden = !current.waiting;
}

$("add").onclick = () => select();
$("swap").onclick = () => act("swap");
$("undo").onclick = () => change(history => history.move(-1));
$("redo").onclick = () => change(history => history.move(1));
$("previous").onclick = () => turnPage(-1);
$("next").onclick = () => turnPage(1);
$("zoom-in").onclick = () => stage.zoomBy(1.5);
$("zoom-out").onclick = () => stage.zoomBy(1 / 1.5);
$("zoom-fit").onclick = stage.fit;
for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();

document.onkeydown = event => {
  if (!current || event.altKey || event.target.closest("dialog, select")) return;
  const key = event.key.toUpperCase(), tool = bench.tools.find(each => each.ariaKeyShortcuts === key);
  const isCommand = event.ctrlKey || event.metaKey;
  if (tool && !isCommand) bench.choose(tool.value);
  if (!isCommand || (key !== "Z" && key !== "Y")) return;
  event.preventDefault();
  $(key === "Y" || event.shiftKey ? "redo" : "undo").click();
};

intake.listen(add);
gestures.listen(act);
takeaway.listen(offered, () => current);
select(files.find(file => file.key === sessionStorage.getItem("current")) ?? files[0]);
