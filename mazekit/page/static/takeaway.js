// Saving, copying and watching. `current()` gives the file that is shown, with its view.
import { $, element, toast } from "./dom.js";
import { address, ask } from "./server.js";

export function listen({ formats, uses, solvers }, current) {
  $("format").append(...formats.map(({ name, extension, summary, onPicture }) =>
    element("option", { value: name, className: onPicture ? "on-picture" : "" }, `${name} (${extension}): ${summary}`)));
  $("format").value = formats.find(({ extension }) => extension === ".pdf")?.name;
  $("solver").append(...solvers.map(({ name, summary }) => element("option", { value: name }, summary)));

  const url = (format, fields) => address(current(), "export", { work: current().view.work, format, ...fields });
  const exported = format => ask(url(format, $("with-route").checked ? { solver: "" } : {}));

  async function save(format) {
    const stem = current().name.replace(/\.[^.]*$/, ""), isSolved = $("with-route").checked && current().view.state === "solved";
    const download = `${stem}-${isSolved ? "solved" : "puzzle"}${formats.find(({ name }) => name === format).extension}`;
    const href = URL.createObjectURL(await (await exported(format)).blob());
    element("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  $("save-picture").onclick = () => save(current().view.picture ? uses.picture : uses.notebook);
  $("save-other").onclick = () => save($("format").value);
  $("copy-text").onclick = async () => copy(await (await exported(uses.plain)).text());
  $("copy-command").onclick = () => copy(current().view.command);
  $("solver").onchange = () => $("player").contentWindow.location.replace(url(uses.player, { solver: $("solver").value, inline: "" }));
  $("watch").onclick = () => { $("watching").showModal(); $("solver").onchange(); };
  $("watching").onclose = () => $("player").contentWindow.location.replace("about:blank");
}

// A phone reaches the page by plain HTTP, where it has no clipboard to write to, so there the text is shown to be copied.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    $("copied").value = text;
    $("copying").showModal();
    $("copied").select();
  }
}
