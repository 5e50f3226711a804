// The visitor's batch of files, and its reading by the chosen model.
const STORED = `zoo-batch-${options.task}`;
const HEARTBEAT = 20_000;
let batch = JSON.parse(sessionStorage.getItem(STORED)); // {token, refusals, unsaved}, which outlasts a reload.
let model = window.zooModels?.[options.task] ?? options.model;
let reading = null;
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
      report(
        `Uploading ${name}${files.length > 1 ? ` (${number + 1} of ${files.length})` : ""}…`,
        number / files.length,
      );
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
  const progress = { files: [], sheets: [] };
  reading = { token: batch.token, model, signal: work.signal, index: 0, edits: 0, progress };
  await read(reading);
}

// Each request is a turn in the queue.
async function read(own) {
  Object.assign(own, { running: true, stopped: false, failure: "" });
  showProgress(own);
  try {
    while (own.running) {
      const { edits } = own;
      await saving;
      const progress = await ask(own, "POST", "turn", { query: { first: own.index, stop: own.stopped } });
      if (edits !== own.edits && !progress.failure) continue; // It may be older than a correction.
      const wasPending = own.progress.sheets[own.index]?.pending;
      own.failure ||= progress.failure;
      own.stopped ||= !!own.failure;
      Object.assign(own, { progress, running: progress.place !== null || !(progress.done || own.stopped) });
      showProgress(own);
      showProblems(ui.problems, [...batch.refusals, ...progress.problems, own.failure].filter(Boolean));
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
    if (own === reading) showProgress(own);
  }
}

ui.cancel.onclick = () => {
  if (!reading) return discard();
  reading.stopped = true;
  showProgress(reading);
};
ui.resume.onclick = guarded(() => read(reading));
ui.close.onclick = () => {
  if (!mayDiscard()) return;
  discard();
  ui.chooseFiles.focus();
};
listenForFiles(take, guarded);

async function heartbeat() {
  if (!batch) return;
  await request(batch, "POST", "heartbeat").catch((error) => {
    if (error.expired) throw error; // A lost connection is reported when it stops something.
  });
}

function useModel(name) {
  model = name;
  if (batch?.uploaded) guarded(begin)();
}
document.addEventListener(
  "zoo:model",
  ({ detail }) => detail.task === options.task && detail.name !== model && useModel(detail.name),
);
document.addEventListener("zoo:downloaded", ({ detail }) => detail === model && useModel(model));
window.addEventListener("beforeunload", (event) => {
  chosen?.field.blur();
  if (batch?.unsaved) event.preventDefault();
});
setInterval(guarded(heartbeat), HEARTBEAT);
useModel(model);
