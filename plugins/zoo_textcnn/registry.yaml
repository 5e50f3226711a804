format: 1
models:
  textcnn:
    task: text-classification
    architecture: textcnn
  textcnn.zh:
    task: text-classification
    architecture: textcnn
