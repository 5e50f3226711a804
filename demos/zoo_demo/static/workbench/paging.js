// The open page: going to another, its two views, and saving its corrections.
let view = "lines";

const onPage = () => ({ ...reading, signal: pageWork.signal });

async function goTo(index) {
  const sheet = reading.progress.sheets[index];
  if (!sheet) return;
  chosen?.field.blur();
  pageWork.abort();
  [pageWork, reading.index, ui.file.value, ui.number.value] = [new AbortController(), index, sheet.file, sheet.number];
  showControls(reading);
  clearPicture();
  clearLines("");
  ui.formatted.replaceChildren();
  const picture = request(onPage(), "GET", `sheets/${index}/picture`).then((response) => response.blob());
  // A page without a picture is damaged, and its text says so.
  picture.then(showPicture).then(
    () => (chosen ? showChosen() : ui.viewport.scrollTo({ top: 0 })),
    () => {},
  );
  await showText();
}

async function showText() {
  const own = onPage();
  const pending = own.progress.sheets[own.index].pending;
  await saving;
  if (pending) clearLines("This page has not been read yet.");
  else if (!lines.length) {
    const page = await ask(own, "GET", `sheets/${own.index}`);
    if (!lines.length) showLines(page);
  }
  if (view !== "formatted") return;
  const { formatted } = await ask(own, "GET", `sheets/${own.index}/texts`);
  if (formatted) ui.formatted.innerHTML = formatted;
  else
    ui.formatted.replaceChildren(
      make(
        "p",
        { className: "note" },
        lines.length ? "This page has only a running head or a page number." : ui.lines.textContent,
      ),
    );
}

function setView(name) {
  view = name;
  for (const button of element.querySelectorAll("[data-view]")) button.ariaPressed = button.dataset.view === name;
  [ui.editor.hidden, ui.formatted.hidden] = [name !== "lines", name === "lines"];
}

// In order, and never aborted. What fails is sent again before the next change or download.
const unsent = [];
function send(path, json) {
  if (path) {
    unsent.push([{ ...reading, signal: null }, "PUT", `sheets/${reading.index}/${path}`, { json }]);
    [batch.unsaved, reading.edits] = [true, reading.edits + 1];
    remember();
    showControls(reading);
  }
  const sent = saving.then(async () => {
    for (; unsent.length; unsent.shift()) if (unsent[0][0].token === batch?.token) await request(...unsent[0]);
  });
  saving = guarded(() => sent)();
  return sent;
}

function setChecked(checked) {
  reading.progress.sheets[reading.index].checked = checked;
  send("checked", { checked });
}

function saveLine(line) {
  const sheet = reading.progress.sheets[reading.index];
  sheet.doubts = lines.filter(needsCheck).length;
  send(`lines/${line.index}`, { text: line.correction });
  if (line.correction !== null && !sheet.checked) setChecked(true);
}

async function nextDoubt() {
  const { sheets } = reading.progress;
  setView("lines");
  const here = lines.find((line) => needsCheck(line) && line.index > (chosen?.index ?? -1));
  if (here) return focusLine(here);
  const later = sheets.findIndex(({ doubts }, index) => doubts && index > reading.index);
  const index = later < 0 ? sheets.findIndex(({ doubts }) => doubts) : later;
  if (index >= 0 && index !== reading.index) await goTo(index);
  focusLine(lines.find(needsCheck));
}

ui.previous.onclick = guarded(() => goTo(reading.index - 1));
ui.next.onclick = guarded(() => goTo(reading.index + 1));
ui.file.onchange = guarded(() => goTo(reading.progress.sheets.findIndex(({ file }) => file === +ui.file.value)));
ui.number.onchange = guarded(() => {
  const wanted = Math.min(+ui.number.value, ui.number.max);
  return goTo(reading.progress.sheets.findIndex(({ file, number }) => file === +ui.file.value && number >= wanted));
});
ui.nextDoubt.onclick = guarded(nextDoubt);
ui.checked.onchange = () => setChecked(ui.checked.checked);
ui.editor.onkeydown = guarded(async (event) => {
  const step = { PageUp: -1, PageDown: 1 }[event.key];
  if (!step || event.isComposing) return;
  event.preventDefault();
  if (!reading.progress.sheets[reading.index + step]) return;
  ui.lines.focus({ preventScroll: true }); // The focus has somewhere to wait, on a page without lines too.
  await goTo(reading.index + step);
  focusLine(lines[0]);
});
for (const button of element.querySelectorAll("[data-view]")) {
  button.onclick = guarded(() => {
    setView(button.dataset.view);
    return showText();
  });
}
listenToLines(saveLine);
listenToPicture((index) => {
  setView("lines");
  focusLine(lines[index]);
});
