format: 1
models:
  skew:
    task: skew
    architecture: skew-profile
    description: Measures how far a page is tilted, by the angle at which its lines stand out most.
    ready: true

  skew.net:
    task: skew
    architecture: skew-net
    description: Learns how far a page is tilted from its spectrum.
