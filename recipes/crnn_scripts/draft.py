"""One stage of distilling crnn's draft: a narrow network that imitates it frame by frame. Run again, it resumes."""

import argparse
import logging
import random
from collections import deque
from pathlib import Path

import numpy as np
import onnx
import torch
from convolution import QuickConv2d
from curriculum import WEIGHTED, Curriculum
from pruning import least_squares, prune
from safetensors.torch import load_file
from student import fused
from torch import nn
from torch.nn import functional

import zoo
from zoo.data.opening import VALIDATION
from zoo.models.base import Origin
from zoo.registry.loading import Loader
from zoo.runtime.onnx_runtime import OnnxRunner
from zoo_crnn.model import CRNN
from zoo_crnn.preprocess import natural_width, normalise
from zoo_synth.languages import LANGUAGES

SIZE = {"channels": (16, 32, 64, 96, 144, 160), "hidden": 32}
#: Drawing a batch and asking the teacher cost as much as learning from it, so each step also replays earlier ones.
REPLAYED, REMEMBERED = 2, 2000
#: The weight of matching the teacher's features, which say far more than its near-certain answers do.
FEATURES = 2.0
#: Long lines are cut to so many columns, so that a step sees more fonts for its time.
WINDOW = 256
BLANKS, RIVALS = 2, 2500
FRAMES_A_STEP = 2000
START_STREAM = 7


class Lines(Curriculum):
    """What people read most, since the draft saves time only on what it knows well."""

    rehearsal, rare = 3, 0.06

    def choose_language(self, dice):
        return LANGUAGES[dice.weighted(WEIGHTED | {"en": 150, "zh": 70})]

    def draw_sample(self, rng):
        """Few signs: it need only learn to doubt them."""
        while "sign" in (sample := super().draw_sample(rng)).origin and rng.random() < 0.7:
            pass
        return sample


def features_of(graph):
    """The teacher's int8 graph with its frames' features. It takes half of PyTorch's time."""
    model = onnx.load_from_string(graph)
    [head] = (node for node in model.graph.node if node.name == "/plain_head/MatMul_quant")
    name = head.input[0].removesuffix("_quantized")
    model.graph.value_info.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None] * 3))
    return OnnxRunner(onnx.utils.Extractor(model).extract_model(["images"], [name, "classes"]).SerializeToString())


class Draft(CRNN):
    """It answers through the teacher's heads, so it needs no examples of a character to know its row."""

    batches_per_chunk = 32

    def build_network(self):
        network, teacher = super().build_network(), self.teacher
        network.trunk = fused(network.trunk).requires_grad_(True)
        network.trunk.shapes[0].requires_grad_(not self.earlier)  # It settles early, and its gradient is slow.
        for module in network.modules():
            if isinstance(module, nn.Conv2d):
                module.__class__ = QuickConv2d
        widths = network.trunk.outputs, teacher.trunk.outputs
        network.imitate = nn.Linear(*widths)
        network.plain_head = nn.Sequential(nn.Linear(*widths), teacher.plain_head)
        network.ideograph_head = teacher.ideograph_head
        return network

    def adapt(self, samples, known_labels):
        """Its labels are the teacher's."""

    def carry_over(self, old, new, old_labels):
        """It is only rebuilt to take a checkpoint."""

    def callbacks(self, tuning):
        return []

    def parameter_groups(self, network):
        learning = [tensor for tensor in network.parameters() if tensor.requires_grad]
        return [
            {"params": [tensor for tensor in learning if tensor.ndim > 1]},
            {"params": [tensor for tensor in learning if tensor.ndim == 1], "use_fallback": True},
        ]

    def loss(self, network, batch):
        images, memory = batch["images"], self.memory
        left = random.choice((0, random.randint(0, max(0, images.shape[-1] - WINDOW))))
        memory.append(self.lesson(images[..., left : left + WINDOW].contiguous()))
        lessons = [memory[-1], *random.choices(memory, k=REPLAYED)]
        ours = torch.cat([network.forward_features(images).flatten(0, 1) for images, _, _ in lessons])
        theirs, classes = (torch.cat(parts) for parts in list(zip(*lessons, strict=True))[1:])

        # Most frames are blank, and the heads are costly, so a sample of those stands for all.
        weights = torch.where(classes[:, 0] > 0, 1, (torch.rand(len(ours)) < 1 / BLANKS) * BLANKS)
        ours, theirs, classes, weights = (tensor[weights > 0] for tensor in (ours, theirs, classes, weights))
        teacher, theirs = self.teacher, theirs.float()
        wanted = teacher.plain_head(theirs).softmax(-1)
        errors = (network.imitate(ours) - theirs).square().mean(-1) / self.spread[0]
        losses = functional.cross_entropy(network.plain_head(ours), wanted, reduction="none")
        loss = (weights * (losses + FEATURES * errors * (1.3 - wanted[:, 0]))).sum()

        gated, head = classes[:, 0] >= teacher.gate, teacher.ideograph_head
        ours, theirs = network.squeeze(ours[gated]), teacher.squeeze(theirs[gated])
        loss = loss + FEATURES * (ours - theirs).square().mean(-1).sum() / self.spread[1]
        # The softmax is over the teacher's candidates for the batch, and a sample of the other ideographs.
        rows = torch.cat(
            [classes[gated].flatten() - teacher.gate, torch.randint(head.out_features, (RIVALS,))]
        ).unique()
        ours, theirs = (functional.linear(one, head.weight[rows], head.bias[rows]) for one in (ours, theirs))
        return (loss + 0.5 * functional.cross_entropy(ours, theirs.softmax(-1), reduction="sum")) / FRAMES_A_STEP

    def lesson(self, images):
        """The images, with the teacher's features and candidates for each frame."""
        features, classes = (torch.from_numpy(one).flatten(0, 1) for one in self.ask({"images": images.numpy()}))
        return images, features.half(), classes.int()


@torch.no_grad()
def start(draft, samples):
    """From an earlier stage's run, or else by pruning the teacher."""
    teacher, network = draft.teacher, draft.network
    row = np.hstack([normalise(sample.input, natural_width(sample.input)) for sample in samples])
    images = torch.from_numpy(row)[None, None]
    theirs = teacher.forward_features(images)[0]
    gated = teacher.plain_head(theirs).argmax(1) == teacher.gate
    squeezed = teacher.squeeze(theirs[gated])
    draft.spread = float(theirs.var(0).mean()), float(squeezed.var(0).mean())
    if draft.earlier:
        return load_last(network, draft.earlier)
    prune(teacher.trunk, network.trunk, images / 255)
    ours = network.forward_features(images)[0]
    for layer in (network.imitate, network.plain_head[0]):
        layer.weight[:], layer.bias[:] = least_squares(ours, theirs)
    network.squeeze.weight[:], network.squeeze.bias[:] = least_squares(ours[gated], squeezed)


def load_last(network, run):
    """All but the teacher's heads, since the teacher may have changed."""
    last = {key.removeprefix("network/"): value for key, value in load_file(run / "last.safetensors").items()}
    own = {key: value for key, value in last.items() if not key.startswith(("plain_head.1", "ideograph_head"))}
    network.load_state_dict(own, strict=False)


@torch.no_grad()
def write_to(plain, network):
    """Into an ordinary crnn, whose batch norms then only add the biases."""
    plain.load_state_dict(network.state_dict(), strict=False)
    for name, conv in network.trunk.named_modules():
        if isinstance(conv, nn.Conv2d):
            plain.trunk.get_submodule(name.removesuffix("0") + "1").bias[:] = conv.bias
    lift, head = network.plain_head
    plain.plain_head.weight[:], plain.plain_head.bias[:] = head.weight @ lift.weight, head(lift.bias)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teacher", default="crnn", help="weights with an int8 graph")
    parser.add_argument("--start", type=Path, help="an earlier stage's run folder")
    parser.add_argument("--out", type=Path, required=True, help="a run folder; the weights go beside it")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--seed", type=int, required=True, help="give each stage its own, or it repeats samples")
    parser.add_argument("--learning-rate", type=float, default=6e-4)
    options = vars(parser.parse_args())
    teacher, earlier, out = zoo.load(options.pop("teacher"), device="cpu"), options.pop("start"), options.pop("out")
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    torch.manual_seed(options["seed"])
    random.seed(options["seed"])

    origin = Origin("crnn", "crnn", None, None, "cpu", False, teacher.registry)
    draft, plain = Draft(origin, SIZE), CRNN(origin, SIZE)
    for model in (draft, plain):
        model.labels, model.has_weights = teacher.labels, True
    draft.teacher, draft.ask = fused(teacher.network), features_of(teacher.graph.onnx)
    draft.earlier, draft.memory = earlier, deque(maxlen=REMEMBERED)
    lines = Lines(Origin("synth-lines", "synth-lines", None, None, "cpu", False, Loader()), {})
    start(draft, lines.samples(200, stream=START_STREAM))

    settings = {"optimizer": "muon", "weight_decay": 0.02, "warmup": 0.02, "min_steps": 0, "graph": False}
    settings |= {"batch_size": 14, "count": 13_440, "workers": 0}
    report = draft.train(lines, val=lines.samples(400, stream=VALIDATION), out=out, resume=True, **settings | options)
    load_last(draft.network, out)
    write_to(plain.network, draft.network)
    plain.to_weights(graph=False).write(out.with_suffix(".safetensors"))
    print(f"{report.samples_seen:,} lines in {report.seconds:.0f} s")


if __name__ == "__main__":
    main()
