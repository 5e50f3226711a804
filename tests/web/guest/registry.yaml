format: 1
models:
  guest-meter:
    task: ink-cover
    architecture: guest-meter
    description: Measures <b>ink</b>. ![a picture](/card-picture.png)
    ready: true
    metrics: {blots: {closeness: 0.875}}
  guest-echo: {task: echoing, architecture: guest-echo, ready: true}
  guest-sorter: {task: text-classification, architecture: guest-sorter, ready: true}
  guest-stamper: {task: generation, architecture: guest-stamper, ready: true}
  guest-reader: {task: ocr, architecture: guest-reader, ready: true}
  guest-broken: {task: unloadable, architecture: guest-echo}
