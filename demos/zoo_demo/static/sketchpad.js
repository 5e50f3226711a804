// Gradio runs this with `element`, `props`, `trigger` and `watch`.
// The value is a picture's data URL, or empty for a clean pad.
const canvas = element.querySelector("canvas");
const pen = canvas.getContext("2d");
const hint = element.querySelector("span");
const INK = { strokeStyle: "#1c2440", fillStyle: "white", lineWidth: 22, lineCap: "round", lineJoin: "round" };
let last = null;
// The pointer that draws. Any other, such as a second finger or a palm, is ignored.
let drawing = null;
let showsUpload = false;

function send(value) {
  props.value = value;
  trigger("input");
}

function hideHint() {
  // An animation, because Gradio restores the template's attributes whenever the value changes.
  hint.animate({ opacity: 0 }, { duration: 0, fill: "forwards" });
}

function wipe() {
  showsUpload = false;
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
  if (event.button || drawing !== null) return;
  drawing = event.pointerId;
  canvas.ariaBusy = true;
  canvas.setPointerCapture(event.pointerId);
  if (showsUpload) wipe();
  hideHint();
  drawTo(event);
});
canvas.addEventListener("pointermove", (event) => event.pointerId === drawing && drawTo(event));
canvas.addEventListener("lostpointercapture", (event) => {
  if (event.pointerId !== drawing) return;
  last = drawing = canvas.ariaBusy = null;
  send(canvas.toDataURL());
});
element.querySelector("button").addEventListener("click", () => {
  wipe();
  send("");
});
watch("value", async () => {
  wipe();
  if (!props.value) return;
  const image = Object.assign(new Image(), { src: props.value });
  await image.decode();
  const scale = Math.min(canvas.width / image.width, canvas.height / image.height);
  const [width, height] = [image.width * scale, image.height * scale];
  pen.drawImage(image, (canvas.width - width) / 2, (canvas.height - height) / 2, width, height);
  hideHint();
  showsUpload = true;
});
wipe();
