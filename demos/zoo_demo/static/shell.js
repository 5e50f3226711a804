// Gradio runs this with `props`, `trigger` and `watch`. It follows links to tabs and models, and starts downloads.
const buttonsOf = (model) => document.querySelectorAll(`[data-download="${CSS.escape(model)}"]`);
let clicks = 0;

async function openTab(task, model) {
  const id = `tab-${task}`;
  document.getElementById(`${id}-button`).click();
  scrollTo(0, 0);
  // Gradio builds a tab when it is first shown, and would lose a choice that arrived meanwhile.
  const control = () => document.getElementById(id)?.querySelector(".controls :is(input, textarea, button)");
  for (let frames = 0; !control()?.offsetParent && frames < 600; frames++) await new Promise(requestAnimationFrame);
  document.getElementById(`${id}-button`).focus();
  if (model) trigger("choose", { model });
}

function markDownload(model, running) {
  for (const button of buttonsOf(model)) {
    button.ariaDisabled = running;
    button.textContent = running ? "Downloading…" : "Download";
    button.parentElement.querySelector(".problem")?.remove();
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-tab]");
  const button = event.target.closest("[data-download]:not([aria-disabled=true])");
  if (link) {
    event.preventDefault();
    openTab(link.dataset.tab, link.dataset.model);
  } else if (button) {
    markDownload(button.dataset.download, true);
    trigger("download", { model: button.dataset.download, click: ++clicks });
  }
});

watch("value", () => {
  const { model, problem } = props.value;
  markDownload(model, false);
  if (problem) return buttonsOf(model).forEach((button) => zooComplain(button, problem));
  trigger("downloaded");
  document.dispatchEvent(new CustomEvent("zoo:downloaded", { detail: model }));
});
