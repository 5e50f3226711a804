format: 1
models:
  "flowers":
    task: image-classification
    architecture: "flowers"
    description: A small convolutional image classifier.
