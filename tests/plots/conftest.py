import pytest

from tfs2s.hypotheses import SearchStep

LOG = """epoch,step,minutes,loss,tokens_per_second,learning_rate,dev_bleu
0.5,40,0.1,3.0,900,0.002,5.0
1.0,80,0.2,2.0,900,0.001,25.0
"""


@pytest.fixture
def run_folder(tmp_path):
    """A run that is still training: it has a log and no model."""
    folder = tmp_path / "model"
    (folder / "run").mkdir(parents=True)
    (folder / "run" / "history.csv").write_text(LOG)
    return folder


@pytest.fixture
def steps():
    """The output "yes" is the likeliest, and "no way" the likeliest for its length."""
    return [
        [SearchStep(0, 0, "▁yes", -0.5), SearchStep(1, 0, "▁no", -0.9)],
        [SearchStep(0, 1, "▁way", -1.0), SearchStep(1, 0, "</s>", -1.1)],
        [SearchStep(0, 0, "</s>", -1.2)],
    ]
