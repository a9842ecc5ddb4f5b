import inspect

import tfs2s
from docs import write_api
from tests.models import ROOT


def test_the_reference_is_what_the_docstrings_say_and_explains_every_argument():
    assert (ROOT / "docs/api.md").read_text() == write_api.reference(), "run docs/write_api.py"


def test_it_has_every_public_class_and_function():
    reference, names = (ROOT / "docs/api.md").read_text(), []
    for name in tfs2s.__all__:
        thing = getattr(tfs2s, name)
        if not inspect.ismodule(thing):
            names.append(f"tfs2s.{name}")
        for member in getattr(thing, "__all__", ()):
            found = getattr(thing, member)
            if callable(found) and getattr(found, "__module__", "").startswith("tfs2s"):
                names.append(f"tfs2s.{name}.{member}")
    assert len(names) > 30
    assert [name for name in names if f"### `{name}`" not in reference] == []


def test_a_notebook_can_show_every_functions_signature():
    functions = filter(inspect.isfunction, (getattr(tfs2s, name) for name in tfs2s.__all__))
    signatures = {each.__name__: inspect.signature(each) for each in functions}
    assert "data" in signatures["export_tflite"].parameters
