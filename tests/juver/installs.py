"""Installs Juver from a wheel and from a git URL, and has each do the main job from another folder.

A step of CI, as it takes minutes and needs a package index: `python -m tests.juver.installs`.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.installation import Installation, until
from tools.data import ROOT

DECISION = "Gründe\nDer Beklagte haftet nach § 823 Abs. 1 BGB. Der Anspruch folgt aus § 823 Abs. 1 BGB."


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def install(source, folder):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    constraints = ["--constraint", ROOT / "requirements.lock"]
    pip(sys.executable, "--python", folder / "bin/python", "install", "--no-compile", *constraints, source)
    return str(folder / "bin/juver")


def fetch(visitor, path, language="en"):
    """A page, with every style, script and picture that it names."""
    page = visitor.get(path, {"Accept-Language": language})
    assert page.status == 200, path
    for asset in re.findall(r'"(/static/[^"]+)"', page.text):
        assert visitor.get(asset).status == 200, asset
    return page


def do_the_main_job(installation):
    Path("decision.txt").write_text(DECISION)
    (suggestion,) = installation.run("suggest", "decision.txt")
    assert suggestion["norms"][0]["text"] == "§ 823 Abs. 1 BGB", "the starter model suggests"
    with installation.serving():
        admin = installation.visitor()
        assert "Papierkorb" in fetch(admin, "/trash/", "de").text, "the translations are there"
        collection = admin.post("/collections/sample/").headers["Location"]
        graph = until(
            lambda: re.search(
                rf'href="({collection}passages/(?!statistics|clauses|sentences)[\w-]+/)"',
                admin.get(f"{collection}passages/").text,
            )
        )
        assert "<svg" in fetch(admin, graph[1]).text
        review = admin.post("/queue/next/").headers["Location"]
        assert admin.approve(review, fetch(admin, review), "").status == 200
        for path in ("/", "/search/?q=BGB", "/training/", "/api/", f"{collection}deviations/"):
            fetch(admin, path)
    row = {"id": "one", "text": DECISION, "chain": "§ 823 Abs. 1 BGB"}
    Path("rows.jsonl").write_text(json.dumps(row))
    installation.run("ingest", "rows.jsonl", "--collection", "Own")
    installation.run("train")
    assert "one" in [hit["id"] for hit in installation.run("search", "§ 823 BGB")]


def main():
    with TemporaryDirectory() as name:
        os.chdir(folder := Path(name))
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        for way, source in {"wheel": next(folder.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}.items():
            juver = install(source, folder / way)
            do_the_main_job(Installation(folder / f"{way}-home", [juver], PYTHONPATH="", DATABASE_URL=""))
            print(f"The install from {way} does the main job.")


if __name__ == "__main__":
    main()
