format: 1
models:
  mnist-cnn:
    task: image-classification
    architecture: mnist-cnn
    description: Reads one handwritten digit.
    weights:
      file: package://zoo_mnist/mnist-cnn.safetensors
      sha256: c5700d6df7a2518ae0414e2c2da37cfd907d0e25ce0ec1707c8d8af8624cd392
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 20, batch_size: 128, learning_rate: 0.004, val_split: 0.05}
    metrics:
      mnist: {accuracy: 0.9951, precision: 0.9951, recall: 0.9951, f1: 0.9951}
      usps-scans: {accuracy: 0.998, precision: 0.998, recall: 0.998, f1: 0.998}

  mnist-cnn.tiny:
    task: image-classification
    architecture: mnist-cnn
    description: Reads one handwritten digit with under 30,000 parameters, distilled from mnist-cnn.
    config: {channels: [16, 32, 32], dropout: 0, augment: 0.3}
    weights:
      file: package://zoo_mnist/mnist-cnn.tiny.safetensors
      sha256: 63304230cd65b8cebe41f24018f1e1905a03005f31208401fb1710cf0e5bf66a
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 3, batch_size: 128, learning_rate: 0.006, val_split: 0.05, teacher: mnist-cnn, temperature: 5, alpha: 0.7}
    metrics:
      mnist: {accuracy: 0.9942, precision: 0.9942, recall: 0.9942, f1: 0.9942}
      usps-scans: {accuracy: 0.994, precision: 0.9942, recall: 0.994, f1: 0.994}

  mnist-cnn.quick:
    task: image-classification
    architecture: mnist-cnn
    description: Three strided convolutions that learn MNIST in seconds.
    config: {channels: [16, 48, 96], depth: 0, dropout: 0, augment: 0}
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 2, batch_size: 256, learning_rate: 0.01, val_split: 0.01}

  mnist-cnn.classic:
    task: image-classification
    architecture: mnist-cnn
    description: Two pooled 5×5 convolutions (32, 64), then 1,024 units, trained with plain Adam.
    config: {block: classic, augment: 0}
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 10, batch_size: 128, optimizer: adam, learning_rate: 0.001, schedule: constant, weight_decay: 0, clip: null}

  mnist-cnn.residual:
    task: image-classification
    architecture: mnist-cnn
    description: The digit network with residual blocks.
    config: {block: residual, channels: [32, 64, 128]}
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 10, batch_size: 128}

  mnist-cnn.cbam:
    task: image-classification
    architecture: mnist-cnn
    description: The digit network with channel and spatial attention.
    config: {block: cbam, channels: [32, 64, 128]}
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 10, batch_size: 128}

  mnist-cnn.multitask:
    task: image-classification
    architecture: mnist-multitask
    description: One trunk with two heads, for the digit and its parity.
    config: {channels: [32, 64, 128]}
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 10, batch_size: 128}
