format: 1
models:
  svm:
    task: image-classification
    architecture: svm
    description: Reads one handwritten Chinese numeral with an RBF support vector machine.
    recipe:
      data: hanzi-train
      data_help: >-
        Get "Handwritten Chinese Numbers" (Nazarpour and Chen, Newcastle University), and put the images of
        writers 1 to 70 in hanzi-train/, in a folder for each character.
      credit: Handwritten Chinese Numbers, by Nazarpour and Chen (2017); CC BY 4.0
      settings: {val_split: 0.05}
