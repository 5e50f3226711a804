// The visitor's batch of files, and its reading by the chosen model.
const STORED = `zoo-batch-${options.task}`;
const HEARTBEAT = 20_000;
let batch = JSON.parse(sessionStorage.getItem(STORED)); // {token, refusals, unsaved}, which outlasts a reload.
let model = window.zooModels?.[options.task] ?? options.model;
let reading = null;
let view = "lines";
let work = new AbortController();
let pageWork = new AbortController();
let saving = Promise.resolve();

const remember = () => sessionStorage.setItem(STORED, JSON.stringify(batch));
const reveal = () => ui.work.scrollIntoView({ block: ui.result.hidden ? "nearest" : "start" });
const mayDiscard = () => !batch?.unsaved || confirm("Your corrections have not been downloaded. Discard them?");

function guarded(action, target = ui.problems) {
  return async (...given) => {
    try {
      await action(...given);
    } catch (error) {
      if (error.name === "AbortError" || (error.expired && error.expired !== batch?.token)) return;
      if (error.expired) discard();
      const shown = ui.result.hidden ? ui.problems : target;
      showProblems(shown, [error.message]);
      shown.scrollIntoView({ block: "nearest" });
    }
  };
}

function clear() {
  chosen?.field.blur(); // Saves what was being typed.
  work.abort();
  pageWork.abort();
  [work, reading, ui.result.hidden] = [new AbortController(), null, true];
  clearPicture();
  clearLines("");
  for (const part of [ui.file, ui.formatted]) part.replaceChildren();
  for (const part of [ui.problems, ui.mishap]) showProblems(part, []);
  report("");
}

function discard() {
  clear();
  if (batch) request(batch, "DELETE", "batch").catch(() => {}); // It expires anyway.
  batch = null;
  remember();
}

async function take(given) {
  if (!mayDiscard()) return;
  discard();
  const { files, refusals } = sortOut(given);
  const { signal } = work;
  showProblems(ui.problems, refusals);
  if (!files.length) return reveal();
  report("Uploading…", null);
  reveal();
  try {
    batch = { token: await ask({ signal }, "POST", "batch", { json: { task: options.task } }), refusals };
    for (const [number, { name, file }] of files.entries()) {
      report(`Uploading ${name}${files.length > 1 ? ` (${number + 1} of ${files.length})` : ""}…`, number / files.length);
      await request({ ...batch, signal }, "POST", "file", { query: { name }, body: file }).catch((error) => {
        if (signal.aborted) throw error;
        refusals.push(error.message.includes(name) ? error.message : `${name} could not be uploaded. ${error.message}`);
      });
    }
  } catch (error) {
    if (!signal.aborted) report("");
    throw error;
  }
  batch.uploaded = true;
  remember();
  setZoom(1);
  await begin();
}

async function begin() {
  clear();
  reading = { token: batch.token, model, signal: work.signal, index: 0, edits: 0 };
  report("Opening…", null);
  await read(reading);
}

// Each request is a turn in the queue.
async function read(own) {
  Object.assign(own, { running: true, stopped: false });
  try {
    while (own.running) {
      const { edits } = own;
      await saving;
      const progress = await ask(own, "POST", "turn", { query: { first: own.index, stop: own.stopped } });
      if (edits !== own.edits && !progress.failure) continue; // It may be older than a correction.
      const wasPending = own.progress?.sheets[own.index]?.pending;
      own.stopped ||= !!progress.failure;
      Object.assign(own, { progress, running: progress.place !== null || !(progress.done || own.stopped) });
      showProgress(own);
      showProblems(ui.problems, [...batch.refusals, ...progress.problems, progress.failure].filter(Boolean));
      if (!progress.sheets.length) continue;
      showControls(own);
      if (ui.result.hidden) {
        ui.result.hidden = false;
        reveal();
        guarded(goTo)(0);
      } else if (wasPending && !progress.sheets[own.index].pending) guarded(showText)();
    }
  } finally {
    own.running = false;
    if (own === reading) {
      if (own.progress) showProgress(own);
      else report("Not read"), (ui.resume.hidden = false);
    }
  }
}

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
  picture.then(showPicture).then(() => (chosen ? showChosen() : ui.viewport.scrollTo({ top: 0 })), () => {});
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
  else ui.formatted.replaceChildren(make("p", { className: "note" }, lines.length ? "This page has only a running head or a page number." : ui.lines.textContent));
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

// While it waits, the button says so.
function onPress(button, action) {
  button.onclick = guarded(async () => {
    if (button.ariaBusy === "true") return;
    const own = reading;
    showProblems(ui.mishap, []);
    button.ariaBusy = true;
    try {
      await send();
      await action(own);
    } finally {
      button.ariaBusy = false;
    }
  }, ui.mishap);
}

async function download(own, path, query) {
  const edits = own.edits;
  await saveFile(await request(own, "GET", path, { query }));
  if (edits === own.edits && query.kind !== "png" && query.scope !== "file") batch.unsaved = false;
  remember();
}

async function copy(button, text) {
  await navigator.clipboard.writeText(text);
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1500);
}

for (const [kind, caption] of options.formats) {
  const button = ui.formats.appendChild(make("button", { type: "button", className: "download" }, caption));
  onPress(button, (own) => download(own, `sheets/${own.index}/download`, { kind, scope: ui.scope.hidden ? "all" : ui.scope.value }));
}
onPress(ui.labelsChecked, (own) => download(own, "labels", {}));
onPress(ui.labelsAll, (own) => download(own, "labels", { everything: true }));
onPress(ui.copy, async (own) => copy(ui.copy, (await ask(own, "GET", `sheets/${own.index}/texts`))[view === "lines" ? "text" : "markdown"]));
onPress(ui.copyAll, async (own) => {
  const response = await request(own, "GET", "sheets/0/download", { query: { kind: view === "lines" ? "text" : "markdown" } });
  await copy(ui.copyAll, (await response.text()).trimEnd());
});

ui.cancel.onclick = () => {
  if (!reading) return discard();
  reading.stopped = true;
  if (reading.progress) showProgress(reading);
};
ui.resume.onclick = guarded(() => reading.running || (report("Opening…", null), read(reading)));
ui.close.onclick = () => mayDiscard() && (discard(), ui.chooseFiles.focus());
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
  button.onclick = guarded(() => (setView(button.dataset.view), showText()));
}
listenForFiles(take, guarded);
listenToLines(saveLine);
listenToPicture((index) => (setView("lines"), focusLine(lines[index])));

function useModel(name) {
  ui.command.textContent = `zoo train ${(model = name)} FOLDER --out runs/mine`;
  if (batch?.uploaded) guarded(begin)();
}
document.addEventListener("zoo:model", ({ detail }) => detail.task === options.task && detail.name !== model && useModel(detail.name));
document.addEventListener("zoo:downloaded", ({ detail }) => detail === model && useModel(model));
window.addEventListener("beforeunload", (event) => (chosen?.field.blur(), batch?.unsaved && event.preventDefault()));
setInterval(() => batch && request(batch, "POST", "heartbeat").catch(guarded((error) => error.expired && Promise.reject(error))), HEARTBEAT);
ui.labels.hidden = !options.hasLabels;
ui.expiry.textContent = options.expiry;
useModel(model);
