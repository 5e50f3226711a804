format: 1
models:
  timm:
    task: image-classification
    architecture: timm
    description: Any timm backbone as a classifier of your own class folders.
