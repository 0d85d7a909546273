"""Builds an ONNX graph of Transformer parts, with eight-bit weights."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from keeper.speech.recognisers.recogniser import Floats
from keeper.speech.recognisers.whisper.weights import Tensors, to_int8

HEAD_WIDTH = 64
KEY_ORDER, VALUE_ORDER = [1, 2, 0], [1, 0, 2]  # of rows, heads and a head's width
_CONTRIB = "com.microsoft"


class Graph:
    def __init__(self, weights: Tensors) -> None:
        self.weights = weights
        self._model = helper.make_model(
            helper.make_graph([], "keeper", [], []),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)],
            ir_version=8,
        )
        self._graph = self._model.graph

    def input(self, name: str, *shape: str | int, kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def add(self, operation: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node, whose inputs are names or arrays, and return the name of its result."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"value_{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operation, names, [result], **attributes))
        return result

    def parts(self, operation: str, value: str, count: int, **attributes: Any) -> list[str]:
        """Add a node with several results."""
        parts = [f"{value}_{index}" for index in range(count)]
        self._graph.node.append(helper.make_node(operation, [value], parts, **attributes))
        return parts

    def product(self, quantised: str, step: str, zero: str, matrix: Floats) -> str:
        numbers, steps = to_int8(matrix)
        return self.add("MatMulIntegerToFloat", quantised, numbers.T, step, steps, zero, domain=_CONTRIB)

    def linear(self, value: str, matrix: Floats, bias: Floats) -> str:
        numbers, steps = to_int8(matrix)
        return self.add("DynamicQuantizeMatMul", value, numbers.T, steps, "", bias, domain=_CONTRIB)

    def normed_linear(self, value: str, norm: str, matrix: Floats, bias: Floats) -> str:
        return self.linear(self.normed(value, norm), matrix, bias)

    def normed(self, value: str, norm: str) -> str:
        return self.add("LayerNormalization", value, *self.weights.linear(norm))

    def gelu(self, value: str) -> str:
        return self.add("Gelu", value, domain=_CONTRIB)

    def by_head(self, rows: str, order: list[int]) -> str:
        shape = np.array([-1, self.weights.heads, HEAD_WIDTH], np.int64)
        return self.add("Transpose", self.add("Reshape", rows, shape), perm=order)

    def likeness(self, queries: str, keys: str, **attributes: int) -> str:
        queries = self.by_head(queries, VALUE_ORDER)
        return self.add("FusedMatMul", queries, keys, alpha=HEAD_WIDTH**-0.5, domain=_CONTRIB, **attributes)

    def gather_values(self, attention: str, values: str, projection: str) -> str:
        mixed = self.add("MatMul", attention, values)
        shape = np.array([-1, self.weights.width], np.int64)
        rows = self.add("Reshape", self.add("Transpose", mixed, perm=VALUE_ORDER), shape)
        return self.linear(rows, *self.weights.linear(projection))

    def save(self, path: Path) -> None:
        # Weights inside the graph's own file would be held in memory twice.
        onnx.save(self._model, path, save_as_external_data=True, location=f"{path.stem}.bin")

    def _constant(self, array: Any) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name
