// Shows one file's view: the canvas, the tools that fit it, and the words beside it.
import { $, element } from "./dom.js";
import { address } from "./server.js";
import * as stage from "./stage.js";

const HINTS = {
  move: "Drag to move, and scroll or pinch to zoom. The start and the goal can be dragged too.",
  start: "Click or tap where the route should begin.",
  goal: "Click or tap where the route should end.",
  wall: "Click or tap a wall to open it, or a passage to shut it.",
  barrier: "Draw a line right across a passage to shut it.",
  opening: "Draw a line through a wall to open it.",
  crop: "Drag a box round the maze.",
};
export const tools = [...document.getElementsByName("tool")];
let view = {}, file, wantsReading = false;

export function choose(name) {
  const tool = tools.find(each => each.value === name);
  if (tool.disabled) return;
  tool.checked = true;
  $("stage").dataset.tool = name;
  $("hint").textContent = HINTS[name];
  showStage();
}

// `remedies` are the buttons to offer, as pairs of a label and what it does.
export function show(nextFile, remedies) {
  const wasAsking = view.state === "no ends" || view.state === "refused", isOther = file !== nextFile;
  [file, view] = [nextFile, nextFile.view ?? {}];
  const hasMaze = Boolean(view.grid), hasEnds = hasMaze && view.state !== "no ends";
  $("bench").dataset.state = view.state ?? "";
  $("headline").textContent = view.headline ?? "";
  $("advice").textContent = view.advice ?? "";
  $("command").textContent = view.command ?? "";
  $("facts").replaceChildren(...Object.entries(view.facts ?? {}).flatMap(([name, fact]) => [element("dt", {}, name), element("dd", {}, fact)]));
  if ($("remedies").contains(document.activeElement)) $("stage").focus({ preventScroll: true });
  $("remedies").replaceChildren(...remedies.map(([label, onclick]) => element("button", { onclick }, label)));
  $("take").hidden = !hasMaze || view.state === "in doubt";
  $("canvas").classList.toggle("empty", Boolean(view.state) && !view.size);
  for (const option of $("format").querySelectorAll(".on-picture")) option.hidden = option.disabled = !view.picture;
  $("seen").hidden = !(hasMaze && view.picture);
  $("swap").disabled = $("watch").disabled = !hasEnds;
  $("undo").disabled = !file.history.canUndo;
  $("redo").disabled = !file.history.canRedo;
  showPager();
  const fits = { move: true, start: view.size, goal: view.size, wall: hasMaze && !view.traced, barrier: view.traced, opening: view.traced, crop: view.picture };
  for (const tool of tools) tool.parentNode.hidden = tool.disabled = !fits[tool.value];
  const missing = view.tool ?? ["start", "goal"].find(end => fits[end] && !view[`${end}s`].length), chosen = $("stage").dataset.tool;
  const isDone = isOther || !fits[chosen] || chosen === "crop" || (wasAsking && !missing);
  choose(missing && (isDone || ["move", "start", "goal"].includes(chosen)) ? missing : isDone ? "move" : chosen);
}

function showPager() {
  const page = Number(view.work?.hints.page);
  $("pager").hidden = !(view.pages > 1);
  $("page").textContent = `Page ${page} of ${view.pages}`;
  $("previous").disabled = page === 1;
  $("next").disabled = page === view.pages;
}

// What was read is shown whenever it is being mended, or is the reason that there is no route.
export function showStage() {
  const isNeeded = ["wall", "barrier", "opening"].includes($("stage").dataset.tool) || ["no route", "in doubt"].includes(view.state);
  const isShown = Boolean(view.grid) && (!view.picture || isNeeded || wantsReading);
  Object.assign($("show-reading"), { checked: isShown, disabled: isNeeded });
  const page = view.work?.hints.page ?? "1", picture = view.picture && address(file, "picture", view.pages > 1 ? { work: { hints: { page } } } : {});
  stage.show(view, picture || null, isShown ? address(file, "reading", { work: view.work }) : null);
}

$("show-reading").onchange = () => { wantsReading = $("show-reading").checked; showStage(); };
for (const tool of tools) tool.onchange = () => choose(tool.value);
