"""Installed away from the checkout, from a wheel and from a git URL, it has all its data."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from display import environment
from PIL import Image

pytestmark = pytest.mark.posix("it runs the installed script as text")

ROOT = Path(__file__).parents[1]
DATA_FOLDERS = ("layouts", "schemas", "shaders", "themes", "widgets")
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def run(*command, cwd, **variables):
    env = environment(**variables)
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in paths if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A copy of the sources, so that nothing is built in the checkout or taken from old builds."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("grove_ui", *DATA_FOLDERS):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in ROOT.iterdir():
        if path.is_file() and path.name != ".git":
            shutil.copy(path, folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    for step in (["init"], ["add", "."], ["commit", "--no-verify", "--no-gpg-sign", "-m", "All"]):
        run("git", *author, *step, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_is_whole_and_draws_the_demo(repository, tmp_path, source):
    package = f"git+{repository.as_uri()}"
    if source == "wheel":  # by way of the sdist, as a release would be
        run(sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, cwd=repository)
        (package,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", site, package, cwd=tmp_path)

    expected = files_in(repository / "grove_ui")
    for name in DATA_FOLDERS:
        expected |= {"stock" / Path(name) / path for path in files_in(repository / name)}
    assert files_in(site / "grove_ui") == expected
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"grove_ui", "bin"}

    # Without `site`, the dependencies are found but the checkout's own editable install is not.
    search = f"{site}:{sysconfig.get_path('purelib')}:{sysconfig.get_path('platlib')}"
    empty = tmp_path / "elsewhere"
    empty.mkdir()
    said = run(sys.executable, "-S", site / "bin/grove-ui", "demo", cwd=empty, PYTHONPATH=search)
    (picture,) = empty.glob("*.png")
    assert picture.name in said
    assert len(Image.open(picture).getcolors(1 << 24)) > 100
