format: 1
models:
  hanzi-cnn:
    task: image-classification
    architecture: hanzi-cnn
    description: Reads one handwritten Chinese numeral (零一二三四五六七八九十百千万亿).
    weights:
      file: package://zoo_hanzi/hanzi-cnn.safetensors
      sha256: 9540f0c13003139c4562392aeb60cb662581c08fd97aba0e6e36f40b96d8f80d
      licence: CC-BY-4.0
    recipe:
      data: hanzi-train
      data_help: >-
        Get "Handwritten Chinese Numbers" (Nazarpour and Chen, Newcastle University), and put the images of
        writers 1 to 70 in hanzi-train/, in a folder for each character.
      credit: Handwritten Chinese Numbers, by Nazarpour and Chen (2017); CC BY 4.0
      settings: {epochs: 15, val_split: 0.05}
    metrics:
      hanzi-test: {accuracy: 0.9973, precision: 0.9974, recall: 0.9973, f1: 0.9973}

  synth-hanzi:
    task: generation
    architecture: synth-hanzi
    description: Simulates handwriting of 一 to 十 at 28×28, from jittered strokes.
    ready: true
