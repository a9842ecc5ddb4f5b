import gc
import os

import pytest
from hypothesis import settings

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def toy_data():
    import tfs2s

    return tfs2s.prepare(tfs2s.toy.pairs(600), settings={"model.units": 32, "training.epochs": 2})


@pytest.fixture(scope="session", autouse=True)
def xla_as_in_training():
    """XLA reads its flags once, so they would otherwise depend on which test comes first."""
    from tfs2s.data.hardware import prefer_onednn

    prefer_onednn()


@pytest.fixture(autouse=True)
def keep_garbage():
    """Taking apart the graphs of earlier tests can take as long as building them did."""
    yield
    gc.freeze()


def pytest_collection_modifyitems(items):
    """The slow folders go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: item.path.parent.name not in ("training", "export", "model"))
