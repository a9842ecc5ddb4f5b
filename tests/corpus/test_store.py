from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tfs2s.corpus import PairStore

PAIRS = [(f"句{n}" * (n % 7), f"🙂\t{n}\n") for n in range(2000)]


def test_any_thread_gets_the_pair_it_asks_for():
    store = PairStore(PAIRS)
    order = np.random.default_rng(0).permutation(len(PAIRS))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(store.__getitem__, order)) == [PAIRS[index] for index in order]
    assert list(store) == PAIRS
    assert store[-1] == PAIRS[-1]


def test_a_selection_outlives_its_store():
    assert list(PairStore(PAIRS).select(np.array([5, 3]))) == [PAIRS[5], PAIRS[3]]


def test_the_fingerprint_follows_content_order_and_weights():
    pairs = [("ab", "c"), ("d", "e")]
    heavier = PairStore(pairs)
    heavier.weights[0] = 2
    stores = [heavier, *map(PairStore, (pairs, pairs[::-1], [("a", "bc"), pairs[1]], []))]
    assert len({store.fingerprint for store in stores}) == len(stores)
    assert PairStore(PAIRS).select(np.arange(9)).fingerprint == PairStore(PAIRS[:9]).fingerprint
