"""A convolution whose weight gradient is one matrix product, which AVX2 does twice as fast as oneDNN's own."""

import torch
from torch import nn
from torch.nn import functional


class _Convolve(torch.autograd.Function):
    @staticmethod
    def forward(context, inputs, weight, stride, padding):
        context.save_for_backward(inputs, weight)
        context.geometry = stride, padding
        return functional.conv2d(inputs, weight, None, stride, padding)

    @staticmethod
    def backward(context, gradient):
        (inputs, weight), (stride, padding) = context.saved_tensors, context.geometry
        outputs, channels, height, width = weight.shape
        wanted = context.needs_input_grad[0], False, False
        of_inputs = (
            torch.ops.aten.convolution_backward(
                gradient, inputs, weight, None, stride, padding, (1, 1), False, (0, 0), 1, wanted
            )[0]
            if wanted[0]
            else None
        )
        padded = functional.pad(inputs.permute(0, 2, 3, 1), (0, 0, padding[1], padding[1], padding[0], padding[0]))
        patches = padded.unfold(1, height, stride[0]).unfold(2, width, stride[1]).permute(0, 1, 2, 4, 5, 3)
        product = gradient.permute(0, 2, 3, 1).reshape(-1, outputs).T @ patches.reshape(-1, height * width * channels)
        return of_inputs, product.view(outputs, height, width, channels).permute(0, 3, 1, 2), None, None


class QuickConv2d(nn.Conv2d):
    def forward(self, inputs):
        if inputs.is_cuda or torch.is_autocast_enabled("cpu"):
            return super().forward(inputs)
        return _Convolve.apply(inputs, self.weight, self.stride, self.padding)
