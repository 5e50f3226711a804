"""Starts a narrow trunk from a wide one: its most telling channels, each convolution refitted by least squares."""

import torch
from torch import nn
from torch.nn import functional

RIDGE = 0.01
#: Convolutions whose outputs are added together must keep the same channels, which this module's output chooses.
SHARED = {
    "shapes.2": ("shapes.1.0", "shapes.2.second.0"),
    "shapes.4": ("shapes.3.0", "shapes.4.second.0"),
    "context.2": ("context.0.0", "context.1.second.0", "context.2.second.0"),
    "shapes.6": ("shapes.6.0", "from_context.0", "from_recurrent.0"),
}


def least_squares(inputs, targets):
    """Weights and a bias that map the rows of `inputs` to those of `targets`."""
    mean = inputs.mean(0)
    centred = inputs - mean
    gram = (centred.T @ centred).double()
    gram += RIDGE * gram.diag().mean() * torch.eye(len(gram))
    weight = torch.linalg.solve(gram, (centred.T @ targets).double()).T.float()
    return weight, targets.mean(0) - weight @ mean


def _rows(features):
    return features.permute(0, 2, 3, 1).flatten(0, 2)


def _telling(features, count):
    """Greedily, the channels that explain most of the variance of all."""
    covariance, chosen = _rows(features).T.cov().double(), []
    for _ in range(count):
        gains = covariance.square().sum(0) / covariance.diag().clamp(min=1e-6)
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        covariance = covariance - covariance[:, best].outer(covariance[best]) / covariance[best, best].clamp(min=1e-6)
    return chosen


@torch.no_grad()
def prune(wide, narrow, ink):
    """Both trunks have their batch norms folded. The narrow one's channels come out near unit variance."""
    seen = {}
    hooks = [
        module.register_forward_hook(lambda _, __, output, name=name: seen.update({name: output.clone()}))
        for name, module in wide.named_modules()
        if not isinstance(module, nn.LSTM | nn.ReLU | nn.Identity)
    ]
    wide(ink, None)
    chooser = {member: name for name, members in SHARED.items() for member in members}

    def refit(name, conv, inputs):
        after = seen[chooser.get(name, name.removesuffix(".0"))]
        kept = _telling(after, conv.out_channels)
        deviations = _rows(after)[:, kept].std(0)
        patches = functional.unfold(inputs, conv.kernel_size, padding=conv.padding, stride=conv.stride)
        targets = _rows(seen[name])[:, kept] / (deviations + 0.2 * deviations.median())
        weight, conv.bias[:] = least_squares(patches.transpose(1, 2).flatten(0, 1), targets)
        # The recurrent layer is new, so it starts with little say.
        conv.weight[:] = weight.view(conv.weight.shape) * (0.1 if name.startswith("from_recurrent") else 1)

    for name, conv in narrow.named_modules():
        if isinstance(conv, nn.Conv2d):
            hooks.append(conv.register_forward_pre_hook(lambda conv, inputs, name=name: refit(name, conv, *inputs)))
    narrow(ink, None)
    for hook in hooks:
        hook.remove()
