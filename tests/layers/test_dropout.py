import numpy as np
import pytest

from tfs2s.layers.dropout import Dropout


@pytest.mark.parametrize("width", [16, 15])
@pytest.mark.parametrize(("rate", "noise"), [(0.03, 0.005), (0.3, 0.005), (0.9, 0.02)])
def test_units_drop_at_the_rate_and_keep_the_mean(rate, noise, width):
    layer, ones = Dropout(rate, seed=1), np.ones((50, 400, width), "float32")
    dropped = layer(ones, training=True).numpy()
    np.testing.assert_allclose((dropped == 0).mean(axis=(0, 1)), rate, atol=0.01)
    np.testing.assert_allclose(dropped.mean(), 1, atol=noise)
    assert (layer(ones, training=True).numpy() != dropped).any()
    np.testing.assert_array_equal(layer(ones), ones)


@pytest.mark.parametrize("shape", [(20_000, 16), (16, 20_000)])
def test_no_row_or_column_tells_of_another(shape):
    dropped = Dropout(0.3, seed=1)(np.ones(shape, "float32"), training=True).numpy()
    correlations = np.corrcoef(dropped, rowvar=shape[0] == 16)
    np.testing.assert_allclose(correlations, np.eye(16), atol=0.03)
