"""The C library, through bridge.c."""

import ctypes
from typing import Optional

import numpy as np

from solids import Array, Mesh

# Directions and poses are numbered as in src/camera/shape/pose_features.h.
PLUS_Y, PLUS_Z = 1, 2
POSE_UPS = np.arange(24) // 4
POSE_FRONTS = (POSE_UPS + 1 + np.arange(24) % 2) % 3 + 3 * (np.arange(24) // 2 % 2)

USUAL_PRIOR, SCANNED_PRIOR, PRINTED_PRIOR = range(3)


def direction(number: int) -> Array:
    return np.asarray(np.eye(3)[number % 3] * (1 if number < 3 else -1))


def address(array: Array) -> ctypes.c_void_p:
    return array.ctypes.data_as(ctypes.c_void_p)


class Library:
    def __init__(self, path: str) -> None:
        self.bridge = ctypes.CDLL(path)
        self.feature_count, self.unit_count, self.shape_size = map(self.bridge.size_of, range(3))
        units = (self.unit_count,)
        row = np.dtype([("mean", "f4"), ("scale", "f4"), ("steps", "i1", units)])
        self.network_layout = np.dtype(
            [
                ("inputs", row, (self.feature_count,)),
                ("biases", "f4", units),
                ("outputs", "f4", (2, self.unit_count)),
            ]
        )

    def measure(self, mesh: Mesh, network: Optional[Array] = None) -> tuple[Array, Array]:
        """The mesh's pvy_shape by this network, and the features of each pose."""
        network = np.zeros((), self.network_layout) if network is None else network
        vertices = np.ascontiguousarray(mesh.vertices, np.float32)
        triangles = np.ascontiguousarray(mesh.triangles, np.uint32)
        shape = np.zeros(self.shape_size, np.uint8)
        features = np.zeros((len(POSE_UPS), self.feature_count), np.float32)
        status = self.bridge.measure(
            address(network),
            *(address(vertices), ctypes.c_size_t(len(vertices))),
            *(address(triangles), ctypes.c_size_t(len(triangles))),
            *(address(shape), address(features)),
        )
        if status != 0:
            raise ValueError(f"the library refused a mesh, with status {status}")
        return shape, features

    def choose_up(self, shape: Array, expected: int, prior: int) -> tuple[int, float]:
        confidence = ctypes.c_double()
        up = self.bridge.choose_up(address(shape), expected, prior, ctypes.byref(confidence))
        return up, confidence.value

    def choose_view(self, shape: Array) -> Array:
        toward = np.zeros(3)
        self.bridge.choose_view(address(shape), address(toward))
        return toward
