from torch import nn

import zoo


def test_it_is_a_sigmoid_perceptron_that_learns():
    model = zoo.load("sigmoid", pretrained=False)
    report = model.train(zoo.load("synth-hanzi").generate(400), epochs=5, batch_size=32, graph=False)
    assert report.metrics["accuracy"] > 0.8
    assert [layer.weight.shape for layer in model.network[1::2]] == [(128, 784), (64, 128), (10, 64)]
    assert all(isinstance(layer, nn.Sigmoid) for layer in model.network[2::2])
