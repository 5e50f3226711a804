format: 1
models:
  textcnn:
    task: text-classification
    architecture: textcnn
    description: Tells positive English reviews from negative ones, and trains on your own texts and labels.
    weights:
      file: package://zoo_textcnn/textcnn.safetensors
      sha256: d3f8cc194ca50d18420b040a87b09e016035296a632b0a9a1326e7af95eac1eb
      licence: Apache-2.0
    recipe:
      data: sst2-train-phrases.csv.gz
      val: sst2-dev.csv
      data_help: >-
        Get the Stanford Sentiment Treebank (https://nlp.stanford.edu/sentiment/), leave out its neutral rows, and
        save the training split's phrases and the development sentences under these names, with the columns text and
        label (negative or positive). The shipped weights were also distilled, which docs/text.md shows how to repeat.
      credit: >-
        SST-2, Socher et al. 2013; no terms stated. Word vectors and model-labelled variations of its training split
        from distilbert-base-uncased-finetuned-sst-2-english and all-MiniLM-L6-v2, both Apache-2.0.
      settings: {epochs: 3, batch_size: 128}
    metrics:
      sst2-test: {accuracy: 0.8655, f1: 0.8653}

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
