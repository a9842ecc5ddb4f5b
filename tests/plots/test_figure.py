import subprocess
import sys


def test_a_plot_displays_itself_without_pyplot_or_tensorflow(run_folder):
    """Jupyter shows pyplot's figures as well as a cell's value, which would make two."""
    script = (
        "import sys, tfs2s\n"
        "assert tfs2s.plots.training_curves(sys.argv[1])._repr_png_().startswith(b'\\x89PNG')\n"
        "assert not {'matplotlib.pyplot', 'tensorflow'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script, run_folder], check=True)
