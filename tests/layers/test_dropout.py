import numpy as np
import pytest

from tfs2s.layers.dropout import Dropout


@pytest.mark.parametrize("width", [16, 15])
def test_units_drop_independently_at_the_rate_and_keep_the_mean(width):
    layer, ones = Dropout(0.3, seed=1), np.ones((50, 400, width), "float32")
    rows = layer(ones, training=True).numpy().reshape(-1, width)
    np.testing.assert_allclose((rows == 0).mean(axis=0), 0.3, atol=0.02)
    np.testing.assert_allclose(rows.mean(), 1, atol=0.005)
    np.testing.assert_allclose(np.corrcoef(rows.T), np.eye(width), atol=0.03)
    assert (layer(ones, training=True).numpy().reshape(-1, width) != rows).any()
    np.testing.assert_array_equal(layer(ones), ones)
