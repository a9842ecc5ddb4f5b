from types import SimpleNamespace

import pytest

from tfs2s import plots
from tfs2s.errors import InputError


def panels(figure):
    return {
        axes.get_title("left"): [line.get_xydata().tolist() for line in axes.lines]
        for axes in figure.axes
    }


@pytest.mark.parametrize("within", ["", "run/history.csv"])
def test_a_log_gives_loss_bleu_and_rate(run_folder, within):
    assert panels(plots.training_curves(run_folder / within)) == {
        "loss": [[[0.5, 3], [1, 2]]],
        "dev BLEU": [[[0.5, 5], [1, 25]]],
        "learning rate": [[[0.5, 0.002], [1, 0.001]]],
    }


def test_validation_shares_a_panel_and_keeps_its_own_epochs():
    history = SimpleNamespace(
        epoch=[0, 1, 2, 3], history={"loss": [4, 3, 2, 1], "val_loss": [5, 6]}
    )
    assert panels(plots.training_curves(history)) == {
        "loss": [[[1, 4], [2, 3], [3, 2], [4, 1]], [[2, 5], [4, 6]]]
    }


def test_runs_have_their_own_colours_and_names(run_folder):
    history = SimpleNamespace(epoch=[0], history={"loss": [4]})
    figure = plots.training_curves({"fit": history, "train": run_folder})
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["fit", "train"]
    colors = [[line.get_color() for line in axes.lines] for axes in figure.axes]
    assert colors[0][0] != colors[0][1] == colors[1][0]


@pytest.mark.parametrize(
    "content", [b"", b"a,b\n1,2\n", b"\xff\xfe", b"epoch,loss,dev_bleu,learning_rate\n1,2"]
)
def test_a_damaged_log_is_refused(run_folder, content):
    (run_folder / "run" / "history.csv").write_bytes(content)
    with pytest.raises(InputError, match="is not a training log"):
        plots.training_curves(run_folder)


def test_other_things_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"has no run/history\.csv"):
        plots.training_curves(tmp_path)
    with pytest.raises(InputError, match="History that fit returns"):
        plots.training_curves({"loss": [1.0]})
