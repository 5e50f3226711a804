// Gradio runs this with `element`, `props` and `trigger`. The value is a PNG's data URL, or empty for a clean pad.
const canvas = element.querySelector("canvas");
const pen = canvas.getContext("2d");
const hint = element.querySelector("span");
const INK = { strokeStyle: "#1c2440", fillStyle: "white", lineWidth: 22, lineCap: "round", lineJoin: "round" };
let last = null;

function send(value) {
  props.value = value;
  trigger("input");
}

function wipe() {
  Object.assign(pen, INK).fillRect(0, 0, canvas.width, canvas.height);
  hint.getAnimations().forEach((animation) => animation.cancel());
}

function drawTo(event) {
  const scale = canvas.width / canvas.clientWidth;
  const point = [event.offsetX * scale, event.offsetY * scale];
  pen.beginPath();
  pen.moveTo(...(last ?? point));
  pen.lineTo(...point);
  pen.stroke();
  last = point;
}

canvas.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  canvas.setPointerCapture(event.pointerId);
  // An animation, because Gradio restores the template's attributes whenever the value changes.
  hint.animate({ opacity: 0 }, { duration: 100, fill: "forwards" });
  drawTo(event);
});
canvas.addEventListener("pointermove", (event) => last && drawTo(event));
canvas.addEventListener("lostpointercapture", () => {
  last = null;
  send(canvas.toDataURL());
});
element.querySelector("button").addEventListener("click", () => {
  wipe();
  send("");
});
wipe();
