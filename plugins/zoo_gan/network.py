"""A conditional GAN (Mirza and Osindero, 2014) whose discriminator also names the class (Odena et al. 2017)."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.func import functional_call
from torch.nn.functional import cross_entropy, softplus

from zoo.models.image_classifier import SIDE

#: Weights in the generator's loss. Without VARIETY it soon draws one image for each class.
NAMING, VARIETY = 1.0, 1.0


class Generator(nn.Module):
    def __init__(self, code: int, hidden: tuple[int, ...], classes: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(classes, code // 2)
        sizes, self.layers = (code + code // 2, *hidden), nn.Sequential()
        for inputs, outputs in pairwise(sizes):
            self.layers.extend([nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU()])
        self.layers.extend([nn.Linear(sizes[-1], SIDE**2), nn.Tanh()])

    def forward(self, codes: Tensor, classes: Tensor) -> Tensor:
        """(batch, 1, 28, 28), from -1 for paper to 1 for ink."""
        pixels: Tensor = self.layers(torch.cat([codes, self.embedding(classes)], dim=1))
        return pixels.reshape(-1, 1, SIDE, SIDE)


class Discriminator(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            *(nn.Conv2d(1, 32, 4, 2, 1), nn.LeakyReLU(0.2)),  # 14×14
            *(nn.Conv2d(32, 48, 4, 2, 1), nn.LeakyReLU(0.2)),  # 7×7
            *(nn.Conv2d(48, 64, 3, 2), nn.LeakyReLU(0.2)),  # 3×3
            nn.Flatten(),
        )
        self.realness, self.naming = nn.Linear(9 * 64, classes), nn.Linear(9 * 64, classes)

    def forward(self, images: Tensor, classes: Tensor) -> tuple[Tensor, Tensor]:
        """The logit that each image is a real one of its class, and the logits of its class."""
        features = self.trunk(images)
        return self.realness(features).gather(1, classes[:, None]).float(), self.naming(features)


class Adversaries(nn.Module):
    def __init__(self, code: int, hidden: tuple[int, ...], classes: int) -> None:
        super().__init__()
        self.generator, self.discriminator = Generator(code, hidden, classes), Discriminator(classes)

    def forward(self, real: Tensor, codes: Tensor, classes: Tensor) -> Tensor:
        """Both losses in one sum. Each reaches only its own network's weights, so one step trains the two."""
        fake = self.generator(codes, classes)
        realness, names = self.discriminator(torch.cat([real, fake.detach()]), classes.repeat(2))
        of_real, of_fake = realness.chunk(2)
        judging = softplus(-of_real).mean() + softplus(of_fake).mean() + cross_entropy(names[: len(real)], classes)

        frozen = {name: weight.detach() for name, weight in self.discriminator.named_parameters()}
        of_fake, names = functional_call(self.discriminator, frozen, (fake, classes))
        fooling = softplus(-of_fake).mean() + NAMING * cross_entropy(names, classes)
        loss: Tensor = judging + fooling + VARIETY * energy_distance(real, fake, classes)
        return loss


def energy_distance(real: Tensor, fake: Tensor, classes: Tensor) -> Tensor:
    """Within each class, up to a constant (Székely and Rizzo, 2013). It pushes apart fakes that look alike."""
    real, fake = real.flatten(1).float(), fake.flatten(1).float()
    pairs = (classes[:, None] == classes).fill_diagonal_(False)
    with torch.autocast(real.device.type, enabled=False):
        gaps = 2 * torch.cdist(fake, real) - torch.cdist(fake, fake)
    return (gaps * pairs).sum() / pairs.sum().clamp(min=1)
