// The files of this folder run as one script, which Gradio gives `element` and `props`.
// Text from a document only ever goes into `textContent` and `value`.
const ui = Object.fromEntries(
  [...element.querySelectorAll("[data-id]")].map((one) => [
    one.dataset.id.replace(/-(.)/g, (_, c) => c.toUpperCase()),
    one,
  ]),
);
const options = props.options;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function setText(target, text) {
  if (target.textContent !== text) target.textContent = text; // Or a screen reader would repeat it.
}

// Once `signal` is aborted, no answer arrives, so none can show under another file or model.
async function request({ token, model, signal }, method, path, { query, json, body } = {}) {
  const headers = { "X-Batch": token ?? "", ...(json && { "Content-Type": "application/json" }) };
  const address = new URL(
    `workbench/${path}?${new URLSearchParams({ ...(model && { model }), ...query })}`,
    location.origin + location.pathname,
  );
  const response = await fetch(address, { method, headers, signal, body: json ? JSON.stringify(json) : body }).catch(
    (error) => {
      throw signal?.aborted ? error : new Error("The demo cannot be reached. Is it still running?");
    },
  );
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const message = typeof detail === "string" ? detail : `The demo refused that (error ${response.status}).`;
  throw Object.assign(new Error(message), { expired: response.status === 410 && token });
}

const ask = async (...given) => (await request(...given)).json();

async function saveFile(response) {
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const link = make("a", { href: URL.createObjectURL(await response.blob()), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
