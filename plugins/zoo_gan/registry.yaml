format: 1
models:
  mnist-gan:
    task: generation
    architecture: gan
    description: Draws the handwritten digit that is asked for, from a code of 100 numbers.
    weights:
      file: package://zoo_gan/mnist-gan.safetensors
      sha256: 91b09c2016bf9d6ccd91d9931513de815413ce527d798eeab76e2838a0f53e5d
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 10, val_split: 0.05}
