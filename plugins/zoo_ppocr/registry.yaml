format: 1
models:
  ppocr:
    task: ocr
    architecture: ppocr
    description: Reads pages with PaddlePaddle's PP-OCRv6 small (Apache-2.0), downloaded on first use.
    ready: true
    config: {detector: ppocr.det, recognizer: ppocr.rec}

  ppocr.det:
    task: detection
    architecture: ppocr-det
    description: The detector of PP-OCRv6 small.
    ready: true
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_small_det_onnx@28fe5895c24fd108c19eb3e8479f4ab385fbfc62
      sha256: d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e

  ppocr.rec:
    task: recognition
    architecture: ppocr-rec
    description: The recogniser of PP-OCRv6 small.
    ready: true
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_small_rec_onnx@b8f84f0b80c529de40b4fbb3544b84fa7233a513
      sha256: 5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634

  ppocr.tiny:
    task: ocr
    architecture: ppocr
    description: Reads pages with PaddlePaddle's PP-OCRv6 tiny (Apache-2.0), downloaded on first use.
    ready: true
    config: {detector: ppocr.tiny.det, recognizer: ppocr.tiny.rec}

  ppocr.tiny.det:
    task: detection
    architecture: ppocr-det
    description: The detector of PP-OCRv6 tiny.
    ready: true
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_tiny_det_onnx@2ba1506c0380b8f0b03dd142459aac66d4421f6c
      sha256: 193bab7a04fca699a6c82e6abb5b81bdb28177f0abd4062552b04908dafb19f8

  ppocr.tiny.rec:
    task: recognition
    architecture: ppocr-rec
    description: The recogniser of PP-OCRv6 tiny.
    ready: true
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_tiny_rec_onnx@2612ab37152ae0a677521bae4e1e3d4fb4cf7c30
      sha256: 9ef676d6ed3c88256a2d92c640c44f25b0c40947e111b14b8be8f594091563e6

  ppocr.medium:
    task: ocr
    architecture: ppocr
    description: Reads pages with PaddlePaddle's PP-OCRv6 medium (Apache-2.0), downloaded on first use.
    ready: true
    config: {detector: ppocr.medium.det, recognizer: ppocr.medium.rec}

  ppocr.medium.det:
    task: detection
    architecture: ppocr-det
    description: The detector of PP-OCRv6 medium.
    ready: true
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_medium_det_onnx@61323801669c338b7891481ec7bac61ce31b576a
      sha256: eb13b44b25bb36f89528b68720af8a61d9cf381176107f465db1757b65d086e1

  ppocr.medium.rec:
    task: recognition
    architecture: ppocr-rec
    description: The recogniser of PP-OCRv6 medium.
    ready: true
    config:
      repository: hf://PaddlePaddle/PP-OCRv6_medium_rec_onnx@50c7eacafc52fa7bcf4194e8cd08e46f8558504b
      sha256: 9c09abf0957f7968c7586464b7397b84ad2387a0497a351af40e9acc71b673ba
