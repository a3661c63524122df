// Every way of giving the page a maze. `add(files, replaced)` is called with what was given.
import { $ } from "./dom.js";
import { ask } from "./server.js";

const SAMPLE = `#S###########
#.....#.....#
#.###.#.###.#
#.#...#.#...#
#.#.###.#.###
#.#.....#...#
#.#########.#
#.....#.....#
###########G#
`;

let edited;

// With a file that was typed or pasted, its text is mended, and it is then replaced.
export function edit(file) {
  edited = file;
  $("typed").value = file?.history.typed ?? "";
  $("typing").showModal();
}

export function listen(add) {
  const addText = (text, replaced) => add([Object.assign(new File([text], "maze.txt"), { typed: text })], replaced);
  for (const [button, input] of [["choose", "chooser"], ["shoot", "camera"]]) {
    $(button).onclick = () => $(input).click();
    $(input).onchange = () => { add([...$(input).files]); $(input).value = ""; };
  }
  $("type").onclick = () => edit();
  $("solve-typed").onclick = () => { $("typing").close(); addText($("typed").value, edited); };
  $("sample-text").onclick = () => addText(SAMPLE);
  $("sample-photo").onclick = async () => add([new File([await (await ask("static/sample.jpg")).blob()], "sample.jpg")]);

  function take(event, data) {
    if (event.target === $("typed") && !data.files.length) return;
    event.preventDefault();
    const text = data.getData("text/plain");
    if (data.files.length) add([...data.files]); else if (text.trim()) addText(text);
  }
  document.onpaste = event => take(event, event.clipboardData);
  document.ondragover = event => { event.preventDefault(); document.body.classList.add("dropping"); };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = event => { document.ondragleave(); take(event, event.dataTransfer); };
}
