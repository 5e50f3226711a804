format: 1
models:
  mnist-gan:
    task: generation
    architecture: gan
    description: Draws the handwritten digit that is asked for, from a code of 100 numbers.
    weights:
      file: package://zoo_gan/mnist-gan.safetensors
      sha256: 0f5ac80f78e3aae41f21bf14eb19075b3a1645be107b356799a3b3a52f763f45
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 5, val_split: 0.05}
    metrics:
      own-samples: {accuracy: 0.994, precision: 0.9941, recall: 0.994, f1: 0.994}
