format: 1
models:
  svm:
    task: image-classification
    architecture: svm
    description: Reads one handwritten Chinese numeral with an RBF support vector machine.
    weights:
      file: package://zoo_svm/svm.safetensors
      sha256: fed096e6a66c725f80af87988c646443e116b2fdf0222c3ef944148227d05fbc
      licence: CC-BY-4.0
    recipe:
      data: hanzi-train
      data_help: >-
        Get "Handwritten Chinese Numbers" (Nazarpour and Chen, Newcastle University), and put the images of
        writers 1 to 70 in hanzi-train/, in a folder for each character.
      credit: Handwritten Chinese Numbers, by Nazarpour and Chen (2017); CC BY 4.0
      settings: {val_split: 0.05}
    metrics:
      hanzi-test: {accuracy: 0.9978, precision: 0.9978, recall: 0.9978, f1: 0.9978}
