"""Seeded random choices."""

import math
import random


class Chance(random.Random):
    def __call__(self, low: float, high: float) -> float:
        """A number in the range: even in its logarithm if the range is positive."""
        if low > 0:
            return math.exp(self.uniform(math.log(low), math.log(high)))
        return self.uniform(low, high)

    def often(self, probability: float) -> bool:
        return self.random() < probability
