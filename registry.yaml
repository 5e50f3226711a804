format: 1
models:
  ocr:
    task: ocr
    architecture: ocr
    description: Reads pages of Chinese and English print, with db, then crnn, then reading order.
    ready: true
    config: {detector: db, recognizer: crnn}

  db:
    task: detection
    architecture: db
    description: Finds lines of text. Differentiable Binarization on a small, fast backbone.
    weights:
      file: package://zoo_db/db.safetensors
      sha256: 7d89b6e6fd537b57138d4815bde60f7468c5fc708481e2214f99a50f0f4f1922
      licence: Apache-2.0
    recipe:
      data: synth-pages
      settings: {minutes: 5, batch_size: 8, count: 20000, learning_rate: 0.003}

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
    description: Reads one line of Simplified Chinese, English or Western European print.
    weights:
      file: package://zoo_crnn/crnn.safetensors
      sha256: 248c2753bbc20990ce12b4a13c7c5db85d298b59e3feea764f38d83c87daf071
      licence: Apache-2.0
    recipe:
      data: synth-lines
      settings: {minutes: 18, batch_size: 512, count: 1000000, learning_rate: 0.002}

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
    description: Draws labelled lines of Chinese and English print, with real-looking wear.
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
    description: Draws labelled pages of prose, columns, forms, tables, receipts and screenshots.
    ready: true
