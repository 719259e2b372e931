"""Every example runs, and prints what it says: docstrings, `pycon` blocks and the notebook."""

import doctest
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import nbclient
import nbformat
import pytest

import queencount as qc

ROOT = Path(__file__).parents[2]


def test_docstrings() -> None:
    names = [f"queencount.{module.name}" for module in pkgutil.iter_modules(qc.__path__)]
    modules = [qc, *map(importlib.import_module, names)]
    results = [doctest.testmod(module, extraglobs={"formula": qc.formula}) for module in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


def test_every_public_name_is_documented() -> None:
    page = (ROOT / "docs/reference/python.md").read_text()
    for name in qc.__all__:
        assert re.search(rf"`{name}\b", page), name
        value = getattr(qc, name)
        assert value.__doc__
        if getattr(value, "__module__", "").startswith("queencount"):
            members = inspect.getmembers(value, inspect.isfunction)
            own = [each for key, each in members if key in vars(value) and key[0] != "_"]
            assert all(each.__doc__ for each in own), name


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name
)
def test_pages(page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    text = page.read_text()
    assert not re.search(r"^```py(thon)?$", text, re.MULTILINE), "only a pycon block is run"
    blocks = re.findall(r"^```pycon\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert blocks or page.name != "python.md"
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, None, 0)
    monkeypatch.chdir(tmp_path)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


# Jupyter's own deprecations are no fault of ours.
@pytest.mark.filterwarnings("ignore")
def test_the_notebook_runs_and_draws() -> None:
    notebook = nbformat.read(ROOT / "python/tour.ipynb", as_version=4)  # type: ignore[no-untyped-call]
    nbclient.NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 4
