format: 1
models:
  sigmoid:
    task: image-classification
    architecture: sigmoid
    description: Reads one handwritten Chinese numeral with a sigmoid perceptron, 784-128-64-15.
    weights:
      file: package://zoo_sigmoid/sigmoid.safetensors
      sha256: 13f976030d79f8905e7d901c30106064d0d782bc260205e7c9e9dcc10c05693d
      licence: CC-BY-4.0
    recipe:
      data: hanzi-train
      data_help: >-
        Get "Handwritten Chinese Numbers" (Nazarpour and Chen, Newcastle University), and put the images of
        writers 1 to 70 in hanzi-train/, in a folder for each character.
      credit: Handwritten Chinese Numbers, by Nazarpour and Chen (2017); CC BY 4.0
      settings: {epochs: 40, val_split: 0.05}
    metrics:
      hanzi-test: {accuracy: 0.9871, precision: 0.9874, recall: 0.9871, f1: 0.9871}
