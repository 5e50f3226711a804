format: 1
models:
  ocr:
    task: ocr
    architecture: ocr
    description: Reads pages in Latin, Cyrillic, Greek, Chinese, Japanese or Korean, with db, crnn and layout.
    ready: true
    config: {detector: db, recognizer: crnn, layout: layout}
    metrics:
      forms-en: {word_f1: 0.9112}
      receipts: {word_f1: 0.9530}
      forms-zh: {word_f1: 0.9813}
      books-en: {cer: 0.0047}
      layouts: {word_f1: 0.9871, cer: 0.0742}

  db:
    task: detection
    architecture: db
    description: Finds lines of text. Differentiable Binarization on a small, fast backbone.
    weights:
      file: package://zoo_db/db.safetensors
      sha256: 4953cf521d77fc35659c8166858e8c352bd7f9bad26fa32814229589c26ff04a
      licence: Apache-2.0
    recipe:
      data: synth-pages
      credit: Generated from openly licensed fonts and text, which `make assets` installs and credits.
      settings: {minutes: 17, batch_size: 8, count: 20000, learning_rate: 0.003}
    metrics:
      receipts: {hmean: 0.8983, precision: 0.9237, recall: 0.8743}

  layout:
    task: layout
    architecture: layout
    description: Finds a page's blocks, tables and reading order, with a graph network over its words and rules.
    weights:
      file: package://zoo_layout/layout.safetensors
      sha256: a793bfea48fb2df115ea4ca98abe943dd71b6918f9822fb2666ec30c1a73215c
      licence: Apache-2.0
    recipe:
      data: synth-docs
      credit: Generated from openly licensed fonts and text, which `make assets` installs and credits.
      settings: {epochs: 8, count: 7700}
    metrics:
      tables: {table_f1: 0.9874}

  db.resnet18:
    task: detection
    architecture: db
    description: DB at the paper's size, on an ImageNet ResNet-18.
    config: &paper-db {backbone: resnet18, pyramid: 256, shrink_ratio: 0.4, crop: 640, crops: 1, threshold: 0.3}
    recipe: &paper-db-recipe
      data: synth-pages
      settings: {epochs: 10, batch_size: 16, count: 10000, optimizer: adamw, learning_rate: 0.001}

  db.resnet50:
    task: detection
    architecture: db
    description: DB at the paper's size, on an ImageNet ResNet-50.
    config: {<<: *paper-db, backbone: resnet50}
    recipe: *paper-db-recipe

  crnn:
    task: recognition
    architecture: crnn
    description: Reads one line of print in Latin, Cyrillic, Greek, Chinese, Japanese or Korean.
    config: {wider_look: 0.9, vote: true}
    weights:
      file: package://zoo_crnn/crnn.safetensors
      sha256: 79a7fef8f8dfae5082b0083ae09133a709e8a8f891b3e7d6b0ce2143e87c195d
      licence: Apache-2.0
    recipe:
      data: synth-lines
      credit: Generated from openly licensed fonts and text, which `make assets` installs and credits.
      settings: {minutes: 34, batch_size: 640, count: 1000000, learning_rate: 0.002}
    metrics:
      uw3: {cer: 0.0052}
      iiit5k: {alnum_accuracy: 0.8933}

  crnn.classic:
    task: recognition
    architecture: crnn
    description: CRNN at the paper's size, for words of digits and capitals at 32×100.
    config: {trunk: classic, width: 100, characters: 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ}
    recipe:
      data: synth-words
      settings: {epochs: 10, batch_size: 128, count: 200000, learning_rate: 0.001}

  synth-lines:
    task: generation
    architecture: synth-lines
    description: Draws labelled lines in 31 languages, on paper, screens and signs.
    ready: true

  synth-words:
    task: generation
    architecture: synth-lines
    description: synth-lines set to six random digits and capitals at 32×100, for crnn.classic.
    ready: true
    config: {language: en, characters: 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ, length: 6, height: 32, width: 100}

  synth-pages:
    task: generation
    architecture: synth-pages
    description: Draws labelled pages of prose, columns, forms, tables, receipts, screenshots and scenes.
    ready: true

  synth-docs:
    task: generation
    architecture: synth-docs
    description: Typesets papers, reports, newspapers, slides, statements and forms, labelled with their structure.
    ready: true

  mnist-cnn:
    task: image-classification
    architecture: mnist-cnn
    description: Reads one handwritten digit.
    config: {remove_frames: true}
    weights:
      file: package://zoo_mnist/mnist-cnn.safetensors
      sha256: 91d8aa0f48d752ee279aace67b93438e75cee835ed4f70b14413c18bf5a91590
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 20, batch_size: 128, learning_rate: 0.004, val_split: 0.05}
    metrics:
      mnist: {accuracy: 0.9963, precision: 0.9963, recall: 0.9963, f1: 0.9963}
      usps-scans: {accuracy: 0.998, precision: 0.998, recall: 0.998, f1: 0.998}

  mnist-cnn.tiny:
    task: image-classification
    architecture: mnist-cnn
    description: Reads one handwritten digit with under 30,000 parameters, distilled from mnist-cnn.
    config: {channels: [16, 32, 32], dropout: 0, augment: 0.3, remove_frames: true}
    weights:
      file: package://zoo_mnist/mnist-cnn.tiny.safetensors
      sha256: f51a9d271c4a9eb98d01030764946cba33adab1b26b0e920cfbfb9bb18066d31
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 3, batch_size: 128, learning_rate: 0.006, val_split: 0.05, teacher: mnist-cnn, temperature: 5, alpha: 0.7}
    metrics:
      mnist: {accuracy: 0.9935, precision: 0.9935, recall: 0.9935, f1: 0.9935}
      usps-scans: {accuracy: 0.99, precision: 0.9903, recall: 0.99, f1: 0.99}

  mnist-cnn.quick:
    task: image-classification
    architecture: mnist-cnn
    description: Three strided convolutions that learn MNIST in seconds.
    config: {channels: [16, 48, 96], depth: 0, dropout: 0, augment: 0, remove_frames: true}
    weights:
      file: package://zoo_mnist/mnist-cnn.quick.safetensors
      sha256: 11e5377559a2da53a11bdd27ded8a5114bb3c40e61f08bc241bb22ac50975d0c
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 1, batch_size: 128, learning_rate: 0.015, momentum: 0.6, clip: null, val_split: 0.01}
    metrics:
      mnist: {accuracy: 0.9899, precision: 0.9899, recall: 0.9899, f1: 0.9899}
      usps-scans: {accuracy: 0.976, precision: 0.9766, recall: 0.976, f1: 0.9759}

  mnist-cnn.classic:
    task: image-classification
    architecture: mnist-cnn
    description: Two pooled 5×5 convolutions (32, 64), then 1,024 units, trained with plain Adam.
    config: {block: classic, augment: 0, remove_frames: true}
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 10, batch_size: 128, optimizer: adam, learning_rate: 0.001, schedule: constant, weight_decay: 0, clip: null}

  mnist-cnn.residual:
    task: image-classification
    architecture: mnist-cnn
    description: The digit network with residual blocks.
    config: {block: residual, channels: [24, 48, 96], dropout: 0.1, augment: 0.6, remove_frames: true}
    weights:
      file: package://zoo_mnist/mnist-cnn.residual.safetensors
      sha256: dc3bd7f38defc0abbd63048113c56655c5d4c474b3482feadbeb6b07ffdae494
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 3, batch_size: 128, val_split: 0.05}
    metrics:
      mnist: {accuracy: 0.9949, precision: 0.9949, recall: 0.9949, f1: 0.9949}
      usps-scans: {accuracy: 0.988, precision: 0.9882, recall: 0.988, f1: 0.988}

  mnist-cnn.cbam:
    task: image-classification
    architecture: mnist-cnn
    description: The digit network with channel and spatial attention.
    config: {block: cbam, channels: [24, 48, 96], dropout: 0.1, augment: 0.6, remove_frames: true}
    weights:
      file: package://zoo_mnist/mnist-cnn.cbam.safetensors
      sha256: b80b5143e230f1f51c489799b7f06fd552ff50b1acd6360fc89e7074c27ba1c2
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 3, batch_size: 128, val_split: 0.05}
    metrics:
      mnist: {accuracy: 0.9952, precision: 0.9952, recall: 0.9952, f1: 0.9952}
      usps-scans: {accuracy: 0.988, precision: 0.9881, recall: 0.988, f1: 0.988}

  mnist-cnn.multitask:
    task: image-classification
    architecture: mnist-multitask
    description: One trunk with two heads, for the digit and its parity.
    config: {channels: [24, 48, 96], dropout: 0.1, augment: 0.6, remove_frames: true}
    weights:
      file: package://zoo_mnist/mnist-cnn.multitask.safetensors
      sha256: 985adf707ca818a066b68baa17a96e0fa7dd4a8681bad933559d21ff96fb2120
      licence: CC-BY-SA-3.0
    recipe:
      data: mnist
      credit: MNIST, by LeCun, Cortes and Burges; CC BY-SA 3.0
      settings: {epochs: 3, batch_size: 128, val_split: 0.05}
    metrics:
      mnist: {accuracy: 0.9945, precision: 0.9945, recall: 0.9945, f1: 0.9945}
      usps-scans: {accuracy: 0.99, precision: 0.9901, recall: 0.99, f1: 0.99}

  hanzi-cnn:
    task: image-classification
    architecture: hanzi-cnn
    description: Reads one handwritten Chinese numeral (零一二三四五六七八九十百千万亿).
    config: {channels: [16, 32, 64, 64], hidden: 96, dropout: 0.1, augment: 1.2, remove_frames: true}
    weights:
      file: package://zoo_hanzi/hanzi-cnn.safetensors
      sha256: 79c27627b3d86d26f036f56e172ba5d8f835a89016af48bc768766ba19b9a25b
      licence: CC-BY-4.0
    recipe:
      data: hanzi-train
      data_help: >-
        Get "Handwritten Chinese Numbers" (Nazarpour and Chen, Newcastle University), and put the images of
        writers 1 to 70 in hanzi-train/, in a folder for each character.
      credit: Handwritten Chinese Numbers, by Nazarpour and Chen (2017); CC BY 4.0
      settings: {epochs: 12, batch_size: 128, val_split: 0.05}
    metrics:
      hanzi-test: {accuracy: 0.9956, precision: 0.9957, recall: 0.9956, f1: 0.9956}

  synth-hanzi:
    task: generation
    architecture: synth-hanzi
    description: Simulates handwriting of 一 to 十 at 28×28, from jittered strokes.
    ready: true

  sigmoid:
    task: image-classification
    architecture: sigmoid
    description: Reads one handwritten Chinese numeral with a sigmoid perceptron, 784-128-64-15.
    config: {remove_frames: true}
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

  svm:
    task: image-classification
    architecture: svm
    description: Reads one handwritten Chinese numeral with an RBF support vector machine.
    config: {remove_frames: true}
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

  timm:
    task: image-classification
    architecture: timm
    description: Any timm backbone. It predicts ImageNet's classes, or trains on your class folders.
    ready: true
    size: 46807446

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
      own-samples: {accuracy: 0.994, precision: 0.9942, recall: 0.994, f1: 0.994}

  textcnn:
    task: text-classification
    architecture: textcnn
    description: Tells positive English reviews from negative ones, and trains on your own texts and labels.
    weights:
      file: package://zoo_textcnn/textcnn.safetensors
      sha256: e93cb7167cf2160748e2ac8f1d81995b29de57c9f0069ff9dda92a1a8729f604
      licence: Apache-2.0
    recipe:
      data: sst2-train-phrases.csv.gz
      val: sst2-dev.csv
      data_help: >-
        Get the Stanford Sentiment Treebank (https://nlp.stanford.edu/sentiment/), leave out its neutral rows, and
        save the training split's phrases and the development sentences under these names, with the columns text and
        label (negative or positive). The shipped weights were also distilled, which recipes/README.md shows how to repeat.
      credit: >-
        SST-2, Socher et al. 2013; no terms stated. Word vectors and model-labelled variations of its training split
        from distilbert-base-uncased-finetuned-sst-2-english and all-MiniLM-L6-v2, both Apache-2.0.
      settings: {epochs: 3, batch_size: 128}
    metrics:
      sst2-test: {accuracy: 0.8671, f1: 0.8670}

  textcnn.zh:
    task: text-classification
    architecture: textcnn
    description: Tells positive Chinese takeaway reviews from negative ones.
    weights:
      file: package://zoo_textcnn/textcnn.zh.safetensors
      sha256: 26d021346817dbd9c24bea672a660604e0cb912f582bb74a0320505f2426dbf0
      licence: Apache-2.0
    recipe:
      data: waimai-train.csv
      data_help: >-
        Get waimai_10k (https://github.com/SophonPlus/ChineseNlpCorpus), set 2,000 reviews aside for testing, and save
        the rest under this name, with the columns text and label (negative or positive). The shipped weights were
        trained with --from-scratch --set max_pairs=20000 --set token_dropout=0.2.
      credit: waimai_10k, from ChineseNlpCorpus; no terms stated.
      settings: {epochs: 5, learning_rate: 0.004}
    metrics:
      waimai-test: {accuracy: 0.9000, f1: 0.8991}

  ppocr:
    task: ocr
    architecture: ocr
    description: Reads pages with PaddlePaddle's PP-OCRv6 small (Apache-2.0), downloaded on first use.
    ready: true
    config: {detector: ppocr.det, recognizer: ppocr.rec, layout: layout}

  ppocr.det:
    task: detection
    architecture: ppocr-det
    description: The detector of PP-OCRv6 small.
    ready: true
    size: 9880512
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_small_det_onnx@28fe5895c24fd108c19eb3e8479f4ab385fbfc62
      sha256: d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e

  ppocr.rec:
    task: recognition
    architecture: ppocr-rec
    description: The recogniser of PP-OCRv6 small.
    ready: true
    size: 21159378
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_small_rec_onnx@b8f84f0b80c529de40b4fbb3544b84fa7233a513
      sha256: 5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634

  ppocr.tiny:
    task: ocr
    architecture: ocr
    description: Reads pages with PaddlePaddle's PP-OCRv6 tiny (Apache-2.0), downloaded on first use.
    ready: true
    config: {detector: ppocr.tiny.det, recognizer: ppocr.tiny.rec, layout: layout}

  ppocr.tiny.det:
    task: detection
    architecture: ppocr-det
    description: The detector of PP-OCRv6 tiny.
    ready: true
    size: 1780590
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_tiny_det_onnx@2ba1506c0380b8f0b03dd142459aac66d4421f6c
      sha256: 193bab7a04fca699a6c82e6abb5b81bdb28177f0abd4062552b04908dafb19f8

  ppocr.tiny.rec:
    task: recognition
    architecture: ppocr-rec
    description: The recogniser of PP-OCRv6 tiny.
    ready: true
    size: 4462639
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_tiny_rec_onnx@2612ab37152ae0a677521bae4e1e3d4fb4cf7c30
      sha256: 9ef676d6ed3c88256a2d92c640c44f25b0c40947e111b14b8be8f594091563e6

  ppocr.medium:
    task: ocr
    architecture: ocr
    description: Reads pages with PaddlePaddle's PP-OCRv6 medium (Apache-2.0), downloaded on first use.
    ready: true
    config: {detector: ppocr.medium.det, recognizer: ppocr.medium.rec, layout: layout}

  ppocr.medium.det:
    task: detection
    architecture: ppocr-det
    description: The detector of PP-OCRv6 medium.
    ready: true
    size: 62032837
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_medium_det_onnx@61323801669c338b7891481ec7bac61ce31b576a
      sha256: eb13b44b25bb36f89528b68720af8a61d9cf381176107f465db1757b65d086e1

  ppocr.medium.rec:
    task: recognition
    architecture: ppocr-rec
    description: The recogniser of PP-OCRv6 medium.
    ready: true
    size: 76554979
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_medium_rec_onnx@50c7eacafc52fa7bcf4194e8cd08e46f8558504b
      sha256: 9c09abf0957f7968c7586464b7397b84ad2387a0497a351af40e9acc71b673ba
