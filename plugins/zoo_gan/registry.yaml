format: 1
models:
  mnist-gan:
    task: generation
    architecture: gan
    description: Draws the handwritten digit that is asked for, from a code of 100 numbers.
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 10, val_split: 0.05}
