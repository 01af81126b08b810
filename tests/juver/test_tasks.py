from pathlib import Path

import juver.tasks

LISTING = Path(juver.tasks.__file__)
ROOT = LISTING.parent.parent


def test_a_worker_imports_every_module_that_declares_a_task():
    sources = (path for package in ("corpus", "chains", "juver") for path in (ROOT / package).rglob("*.py"))
    declaring = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in sources
        if "\n@task(" in path.read_text()
    }
    listed = {line.split()[1] for line in LISTING.read_text().splitlines() if line.startswith("import ")}
    assert listed == declaring
