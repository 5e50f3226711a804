"""crnn, learning new scripts from their labels while its earlier weights teach what they already read."""

import copy
from functools import cached_property

import torch
from convolution import QuickConv2d
from curriculum import is_rehearsal
from heads import TrainingHead, components
from torch import nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from zoo.training import FreezeBatchNorm
from zoo_crnn.loss import line_losses
from zoo_crnn.model import CRNN

#: The first layers see only strokes, and hold over half of the arithmetic. They stay as they are.
FROZEN = 5
TEMPERATURE = 2
#: The weight of matching the teacher's features, which hold it far more steadily than its near-certain answers do.
FEATURES = 0.01
#: About the characters in a line. A constant, so that a batch of short lines weighs less than one of long lines.
LINE = 12


def fused(module: nn.Module) -> nn.Module:
    """A copy for inference, with each batch norm folded into its convolution."""
    module = copy.deepcopy(module).eval().requires_grad_(False)
    for block in module.modules():
        if isinstance(block, nn.Sequential) and isinstance(block[0], nn.Conv2d):
            block[0], block[1] = fuse_conv_bn_eval(block[0], block[1]), nn.Identity()
    return module.to(memory_format=torch.channels_last)


class Student(CRNN):
    batches_per_chunk = 16
    teacher: CRNN

    def __getstate__(self):
        return {name: value for name, value in super().__getstate__().items() if name != "_teaching"}

    def build_network(self):
        network, old = super().build_network(), set(self.teacher.labels)
        shared = [components(label, label not in old) for label in self.labels]
        plain = network.gate - 1
        network.plain_head = TrainingHead(network.trunk.outputs, [[], *shared[:plain], []])
        network.ideograph_head = TrainingHead(self.config.rank, shared[plain:])
        network.trunk.shapes[:FROZEN].requires_grad_(False)
        for module in network.modules():
            if isinstance(module, nn.Conv2d):
                module.__class__ = QuickConv2d
        return network

    def callbacks(self, tuning):
        return [FreezeBatchNorm()]

    def parameter_groups(self, network):
        heads, trunk = (network.plain_head, network.ideograph_head), network.trunk
        learning = [tensor for tensor in (*trunk.parameters(), *network.squeeze.parameters()) if tensor.requires_grad]
        large = {
            id(tensor) for tensor in trunk.context.parameters()
        }  # Orthogonalising these would take a fifth longer.
        adam = {"use_fallback": True, "betas": (0.9, 0.99)}
        # A large epsilon makes Adam's steps proportional for rare rows, which its even steps would push down.
        rows = adam | {"eps": 2e-3}
        return [
            {"params": [tensor for tensor in learning if tensor.ndim > 1 and id(tensor) not in large]},
            {"params": [tensor for tensor in learning if tensor.ndim == 1 or id(tensor) in large], **adam},
            {"params": [heads[0].rows], "lr_scale": 18, **rows},
            {"params": [heads[1].rows], "lr_scale": 55, **rows},
            {"params": [head.shared for head in heads], "lr_scale": 10, **rows},
        ]

    def make_batches(self, samples, rng):
        """Each batch joins lines that the teacher answers for with lines that keep their labels."""
        old, groups = set(self.teacher.labels), {True: [], False: []}
        for sample in samples:
            groups[is_rehearsal(sample) and old.issuperset(sample.target)].append(sample)
        taught, labelled = (CRNN.make_batches(self, group, rng) for group in groups.values())
        return [batch | {"taught": other["images"]} for batch, other in zip(labelled, taught, strict=True)]

    @cached_property
    def _teaching(self):
        """The teacher's network, and the student's classes for those of its first head."""
        numbers = {label: number for number, label in enumerate(self.labels, 1)}
        network = fused(self.teacher.network).to(self.device)
        classes = [0, *(numbers[label] for label in self.teacher.labels[: network.gate - 1]), self.network.gate]
        return network, torch.tensor(classes, device=self.device)

    def loss(self, network, batch):
        teacher, classes = self._teaching

        def strokes(images):
            ink = (images.float() / 255).contiguous(memory_format=torch.channels_last)
            return nn.Sequential(*teacher.trunk.shapes[:FROZEN])(ink)

        def frames(reader, inputs):
            return reader.trunk(inputs, None, FROZEN)[:, :, 0].transpose(1, 2)

        losses = line_losses(network, frames(network, strokes(batch["images"])), batch, share=0.22)
        # Illegible lines would give most of the gradient, and all of it noise.
        loss = (losses / (1 + losses.detach() / (batch["lengths"] + 2))).sum()
        inputs = strokes(batch["taught"])
        ours, theirs = frames(network, inputs), frames(teacher, inputs)
        loss = loss + FEATURES * (ours - theirs).square().sum()
        logits = teacher.plain_head(theirs)
        loss = loss + _distillation(network.plain_head(ours), logits, classes)
        gated = logits.softmax(-1)[..., -1] > 0.3
        logits = teacher.ideograph_head(teacher.squeeze(theirs[gated]))
        loss = loss + _distillation(
            network.ideograph_head(network.squeeze(ours[gated])), logits, slice(logits.shape[1])
        )
        return loss / (LINE * (len(batch["images"]) + len(inputs)))


def _distillation(ours, theirs, classes):
    """Match the teacher among its own classes, and give the new ones nothing."""
    ours, theirs = ours.float(), theirs.float()
    shared = ours[..., classes]
    soft = ((logits / TEMPERATURE).log_softmax(-1) for logits in (shared, theirs))
    divergence = functional.kl_div(*soft, reduction="sum", log_target=True)
    return divergence + (ours.logsumexp(-1) - shared.logsumexp(-1)).sum()
