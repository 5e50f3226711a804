format: 1
models:
  saved-digits:
    task: recognition
    architecture: crnn
    weights:
      file: best.safetensors
      sha256: 2e910a97e9b7a9434601586d0d877dd6d02ea3759fec8f3a69a22f29854c4735
      licence: Apache-2.0
