// Shows only the answer to a tab's newest request, and brings it into view. See answers.py.
(() => {
  function ask(area, state) {
    area.dataset.asked = Number(area.dataset.asked ?? 0) + 1;
    area.dataset.state = state;
    return Number(area.dataset.asked);
  }

  // A tab that was never opened has no area yet.
  window.zooAsk = (id) => (document.getElementById(id) ? ask(document.getElementById(id), "working") : 0);

  window.zooComplain = (after, text) => {
    const notice = Object.assign(document.createElement("div"), { className: "notice problem", role: "alert" });
    notice.textContent = text;
    after.parentElement.querySelector(":scope > .problem")?.remove();
    after.parentElement.append(notice);
    notice.scrollIntoView({ block: "nearest" });
  };

  function reveal(area) {
    const drawing = document.querySelector(".sketchpad canvas[aria-busy]");
    const first = (selector) => [...area.querySelectorAll(selector)].find((one) => one.checkVisibility());
    const target = first("[role=alert]") ?? first(".verdict, .notice, [aria-label=Result], .samples img") ?? first(".summary");
    if (!drawing) target?.scrollIntoView({ block: "nearest" });
  }

  new MutationObserver(() => {
    for (const area of document.querySelectorAll(".answer-area[data-state]")) {
      if (area.querySelector("[data-request]")?.dataset.request !== area.dataset.asked) continue;
      delete area.dataset.state;
      // A picture's height is known only once it has loaded.
      Promise.allSettled([...area.querySelectorAll("img")].map((image) => image.decode())).then(() => reveal(area));
    }
    // Gradio leaves these without names.
    document.querySelectorAll(".example-images").forEach((examples) =>
      examples.querySelectorAll(".gallery-item").forEach((one, index) => (one.ariaLabel ??= `Example ${index + 1}`)),
    );
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-request"] });

  // The last answer goes as soon as a file is chosen, since its upload may be slow or refused.
  for (const kind of ["change", "drop"]) {
    const forget = ({ target }) => {
      const area = target.closest?.(".drop-zone")?.closest(".page").querySelector(".answer-area");
      if (area) ask(area, "uploading");
    };
    document.addEventListener(kind, forget, true);
  }

  // Left to itself, the browser would say only that the download failed.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest(".answer-area a[download]");
    if (!link) return;
    event.preventDefault();
    const reply = await fetch(link.href, { method: "HEAD" }).catch(() => null);
    if (reply?.ok) Object.assign(document.createElement("a"), { href: link.href, download: link.download }).click();
    else zooComplain(link, reply ? "This download has expired. Run the model again." : "The demo does not answer.");
  });
})();
