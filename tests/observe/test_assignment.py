import math
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from referee.observe.seats.assignment import cheapest

DEAREST = 4.5
shapes = st.tuples(st.integers(0, 4), st.integers(0, 4))
costs = st.one_of(st.floats(0, 8), st.just(math.inf))


@given(arrays(np.float64, shapes, elements=costs))
def test_no_other_assignment_costs_less(matrix):
    rows, columns = matrix.shape

    def total(pairs):
        return sum(matrix[pair] for pair in pairs) + DEAREST * (rows - len(pairs))

    pairs = cheapest(matrix, DEAREST)
    assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == len(pairs)
    orders = permutations(range(columns + rows), rows)
    best = min(total([pair for pair in enumerate(order) if pair[1] < columns]) for order in orders)
    assert total(pairs) == pytest.approx(best)
